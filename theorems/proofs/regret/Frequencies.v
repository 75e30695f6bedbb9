(** The frequencies of HAC-UCB's first step are mostly within the slack, so a good guess is kept
    (lemma 2). *)
From Banditcheck Require Export Exploration.

Definition frequencies_concentrate (K Z T : nat) (nu : environment) (h : history) : Prop :=
  forall a, (a < K)%nat ->
    distance Z (frequencies (first_step K T h) a) (marginal nu a) <= slack K Z T.

Lemma exp_of_multiple (n : nat) x : exp (n * x) = exp x ^ n.
Proof.
  induction n; [cbn; now rewrite Rmult_0_l, exp_0|].
  rewrite S_INR, Rmult_plus_distr_r, exp_plus, IHn, Rmult_1_l. cbn. lra.
Qed.

Section Game.
  Context {K Z T nu pi} (game : is_game K Z T nu pi) (long : 2 * K <= T).
  Local Set Default Proof Using "All".
  Notation s := (slack K Z T).
  Notation n := (first_quota K T).
  Notation mostly := (mostly nu pi T).

  Lemma one_set_is_mostly_not_frequent a set : (a < K)%nat ->
    mostly (fun h => reachable nu pi h -> count (played a) h = n ->
                     sum_over Z (fun z => frequencies h a z * indicator (set z))
                     <= sum_over Z (fun z => marginal nu a z * indicator (set z)) + s / 2)
           ((/ T * / T) ^ Z).
  Proof.
    intros inside. pose proof (first_quota_positive game). pose proof (slack_nonneg game).
    destruct (sizes_at_least_one game) as (? & _ & ?).
    rewrite <- (mean_by_context game a (fun z => indicator (set z)) inside).
    set (value o := indicator (set (context_of o))). eapply (mostly_weaken game).
    - apply (excess_at_one_count game (played a) value (mean (nu a) value))
        with (m := n) (x := n * (s / 2));
        try solve [nonneg].
      + split; [apply mean_at_least | apply mean_at_most]; auto using (action_law game);
          intros; apply indicator_range.
      + intros. apply indicator_range.
      + intros b other. unfold played. cbn [action_of].
        rewrite mean_scale, mean_sub, mean_const by now apply (action_law game).
        destruct (Nat.eqb_spec b a) as [-> | _]; cbn [indicator]; lra.
    - replace (/ T) with (exp (- ln T)) by (rewrite exp_Ropp, exp_ln; lra).
      rewrite <- exp_plus, <- exp_of_multiple.
      apply exp_le, div_at_most; [assumption|].
      enough (4 * Z * ln T <= s * s * n) by nra. apply Rmult_le_reg_l with K; [lra|].
      pose proof (slack_squared game).
      pose proof (Rmult_le_compat_l _ _ _ (pow2_ge_0 s) (proj1 (quotas game))). lra.
    - intros h _ _ small reached pulls. specialize (small pulls).
      unfold excess, value at 1 in small.
      rewrite <- (frequencies_of_set game h a set reached), pulls in small. nra.
  Qed.

  Lemma one_action_mostly_concentrates a : (a < K)%nat ->
    mostly (fun h => count (played a) h = n -> distance Z (frequencies h a) (marginal nu a) <= s)
           (2 / T / T).
  Proof.
    intros inside. destruct (sizes_at_least_one game) as (? & _ & ?). eapply (mostly_weaken game).
    - apply (mostly_all_subsets game Z). intros set.
      exact (one_set_is_mostly_not_frequent a set inside).
    - rewrite <- Rpow_mult_distr. replace (2 * (/ T * / T)) with (2 / T / T) by lra.
      assert (0 <= 2 / T / T <= 1) by (split; [nonneg | repeat apply div_at_most; nra]).
      pose proof (some_context game). destruct Z as [|others]; [lia|]. cbn [pow].
      pose proof (pow_incr (2 / T / T) 1 others). rewrite pow1 in *. nra.
    - intros h reached _ sets pulls.
      destruct
        (sets (fun z => if Rle_dec (marginal nu a z) (frequencies h a z) then true else false))
        as (above & meaning & small).
      rewrite (distance_as_excess Z _ _ above); auto using (marginal_is_distribution game).
      + specialize (small reached pulls). lra.
      + apply (frequencies_are_distribution game);
          [|rewrite pulls; apply (first_quota_positive game)]; auto.
  Qed.

  Lemma good_guess_is_mostly_kept g :
    follows K T (hac_ucb K Z T g) pi -> guess_error K Z g nu <= s ->
    mostly (fun h => (K * second_quota K T <= length h)%nat ->
                     frequencies_concentrate K Z T nu h /\ guess_in_use K Z T g h = g) (1 / T).
  Proof.
    intros plays good. destruct (sizes_at_least_one game) as (? & _ & ?).
    eapply (mostly_weaken game);
      [exact (mostly_in_the_past game (mostly_all game K _ _ one_action_mostly_concentrates)) | |].
    - replace (K * (2 / T / T)) with (2 * K / T / T) by lra.
      apply Rmult_le_compat_r; [nonneg | apply div_at_most; lra].
    - intros h reached within past explored. destruct (first_step_is_past K T h) as [later split].
      assert (close : frequencies_concentrate K Z T nu h).
      { intros a inside. apply (past _ _ split a inside).
        now apply (first_step_pulls game g plays). }
      split; [assumption|]. unfold guess_in_use. destruct (Rle_dec _ _) as [_ | []]; [reflexivity|].
      unfold keep_margin.
      enough (largest_distance K Z (frequencies (first_step K T h)) g <= 2 * s) by lra.
      apply max_le; [pose proof (slack_nonneg game); lra|]. intros a inside.
      eapply Rle_trans; [apply (distance_triangle Z _ (marginal nu a))|].
      rewrite (distance_symmetric Z _ (g a)). specialize (close a inside).
      pose proof (distance_le_largest K Z g (marginal nu) a inside). unfold guess_error in good.
      lra.
  Qed.
End Game.
