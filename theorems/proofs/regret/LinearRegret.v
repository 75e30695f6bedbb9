(** Theorem 4.5. C-UCB plays the best action of [simpson] only while some width is large. *)
From Banditcheck Require Export UcbRegret SimpsonFacts.

Lemma tuned_width_at_most T scale level chosen h : 0 <= scale -> level <= scale * ln T ->
  width level chosen h <= sqrt scale * width (ln T) chosen h.
Proof.
  intros nonneg within. destruct (divisor_range chosen h). unfold width.
  rewrite <- sqrt_mult_alt by assumption. apply sqrt_le_1_alt, div_at_most; [lra|].
  field_simplify; lra.
Qed.

Lemma best_action_needs_wide_intervals K Z (T : nat) scale level h :
  (2 <= K)%nat -> (2 <= Z)%nat -> 0 <= scale -> level <= scale * ln T -> columns_mislead Z T h ->
  maximises K (pooled_index Z level (marginal (simpson K Z)) h) (K - 1) ->
  1 <= 15 * (1 + sqrt scale) * expected_width Z T (simpson K Z) h (K - 1).
Proof.
  intros actions contexts nonneg within mislead [_ highest]. specialize (highest O ltac:(lia)).
  set (nu := simpson K Z) in *.
  enough (pooled_index Z level (marginal nu) h (K - 1) - pooled_index Z level (marginal nu) h 0
          <= sum_over Z (fun z => simpson_marginal K Z (K - 1) z * if z <? Z / 2 then 1 / 5
            else - 3 / 5)
             + (1 + sqrt scale) * expected_width Z T nu h (K - 1)) as lead
    by (rewrite simpson_by_column, last_is_last in lead by lia; lra).
  unfold expected_width, pooled_index, pooled_width. rewrite <- sum_sub, <- sum_scale, <- sum_add.
  apply sum_le. intros z inside. unfold nu. rewrite !simpson_marginal_is by lia.
  assert (simpson_marginal K Z 0 z =
    (if z <? Z / 2 then 1 / 2 else 2) * simpson_marginal K Z (K - 1) z) as ->.
  { unfold simpson_marginal. rewrite last_is_last, earlier_is_not_last by lia.
    destruct (Nat.eqb_spec Z 1); [lia|]. destruct (z <? _); lra. }
  assert (0 <= simpson_marginal K Z (K - 1) z) by (apply simpson_marginal_nonneg; lia).
  pose proof (tuned_width_at_most T scale level (saw z) h nonneg within).
  pose proof (width_nonneg level (saw z) h). pose proof (width_nonneg (ln T) (saw z) h).
  specialize (mislead z inside). unfold index in *.
  set (tuned := sqrt scale * width (ln T) (saw z) h) in *.
  replace ((1 + sqrt scale) * _)
    with (simpson_marginal K Z (K - 1) z * (width (ln T) (saw z) h + tuned))
    by (unfold tuned; lra).
  destruct (z <? _); nra.
Qed.

Lemma simpson_regret {K Z T pi} (game : is_game K Z T (simpson K Z) pi) :
  (T - expected_pulls T (simpson K Z) pi (K - 1)) / 5 <= regret K T (simpson K Z) pi.
Proof.
  eapply Rle_trans;
    [|apply (expect_total_le game _ (fun a => indicator (a =? K - 1)) (1 / 5) (- 1 / 5))].
  - unfold expected_pulls. lra.
  - intros a _. rewrite (simpson_gap K Z (some_action game) (some_context game)). unfold is_last.
    lra.
Qed.

Theorem sharper_linear_regret_holds : sharper_linear_regret.
Proof.
  intros K Z T scale level pi actions contexts long%real_le nonneg within plays.
  assert (three : 3 <= T) by (cbn in long; lra).
  assert (game : is_game K Z T (simpson K Z) pi).
  { eapply game_of; [apply INR_le; cbn; lra | apply simpson_is_environment; lia | eassumption]. }
  eapply Rle_trans; [|apply (simpson_regret game)].
  enough (expected_pulls T (simpson K Z) pi (K - 1)
          <= O + 0 * T + 0 * width_budget K T + 15 * (1 + sqrt scale) * width_budget Z T + T *
            (Z * (1 / T))) as few.
  { replace (T * (Z * _)) with (INR Z) in few by (field; lra).
    unfold sharper_linear_bound, width_budget in *. cbn [INR] in few. lra. }
  apply (assemble game (fun a => indicator (a =? K - 1))); try solve [intros; nonneg].
  eapply (mostly_weaken game); [apply (columns_mostly_mislead K Z); auto; lia | lra |].
  intros h _ _ mislead a [_ short] chosen. rewrite Rmult_0_l, !Rplus_0_l.
  destruct (Nat.eqb_spec a (K - 1)) as [-> | _]; cbn [indicator].
  - apply (best_action_needs_wide_intervals K Z T scale (level h)); auto. now apply plays.
  - nonneg. apply (expected_width_nonneg game), (action_in_range game _ _ chosen).
Qed.

Lemma one_context_never_plays_the_best K T level pi : (2 <= K)%nat -> (1 <= T)%nat ->
  follows K T (lowest (tuned_c_ucb K 1 level (marginal (simpson K 1)))) pi ->
  T / 5 <= regret K T (simpson K 1) pi.
Proof.
  intros actions rounds plays.
  assert (game : is_game K 1 T (simpson K 1) pi)
    by (eapply game_of; [assumption | apply simpson_is_environment; lia | eassumption]).
  eapply Rle_trans; [|apply (simpson_regret game)]. unfold expected_pulls.
  rewrite (expect_eq game T _ (fun _ => 0)), (expect_const game); [lra|].
  intros h reached full. apply Nat.eq_le_incl in full.
  induction reached as [|h a o _ IH chosen _]; [reflexivity|]. cbn [total action_of length] in *.
  rewrite IH by lia. destruct (Nat.eqb_spec a (K - 1)); [|cbn; lra].
  destruct (proj2 plays h a full chosen) as [_ first]. destruct (first O); [lia|].
  split; [lia|]. intros b _. unfold pooled_index. cbn [sum_over].
  rewrite !simpson_marginal_is by lia. cbn. lra.
Qed.

Lemma linear_bound_is_reached Z T scale : 1 <= Z -> (100 * (1 + sqrt scale) * Z) ^ 4 <= T ->
  3 <= T /\ linear_bound T <= sharper_linear_bound Z T scale.
Proof.
  intros contexts long. pose proof (sqrt_pos scale). set (least := 100 * (1 + sqrt scale) * Z) in *.
  assert (100 * Z <= least) by (unfold least; nra).
  assert (100 ^ 4 <= least ^ 4) by (apply pow_incr; lra). split; [lra|].
  destruct (fourth_root T) as (? & root & _ & whole); [lra|]. set (q := Rpower T (1 / 4)) in *.
  assert (least <= q).
  { apply Rnot_lt_le. intros less. assert (q * q < least * least) by nra. nra. }
  assert (sqrt (ln T) <= 2 * q).
  { apply sqrt_at_most; [lra|]. rewrite whole, ln_pow by lra. pose proof (ln_below_tangent q). cbn.
    nra. }
  assert (1 <= q * q) by nra.
  assert (Z + 2 * sqrt (Z * T) <= 3 * Z * (q * q)).
  { rewrite sqrt_mult_alt, root by lra. assert (sqrt Z <= Z) by (apply sqrt_at_most; nra). nra. }
  assert (sqrt (ln T) * (Z + 2 * sqrt (Z * T)) <= 2 * q * (3 * Z * (q * q)))
    by (apply Rmult_le_compat; nonneg).
  assert (q <= q ^ 3) by nra. assert (least * q ^ 3 <= T) by nra. assert (100 * Z <= T) by nra.
  unfold linear_bound, sharper_linear_bound, least in *. clearbody q. nra.
Qed.

Theorem c_ucb_regret_can_be_linear_holds : c_ucb_regret_can_be_linear.
Proof.
  intros K Z scale actions contexts nonneg. exists ((100 * (1 + sqrt scale) * Z) ^ 4).
  intros T level pi legal long within plays.
  destruct (linear_bound_is_reached Z T scale (real_le contexts) long) as [three reached].
  assert (3 <= T)%nat by (apply INR_le; cbn; lra). destruct (Nat.eqb_spec Z 1) as [-> | several].
  - apply one_context_never_plays_the_best in plays; [unfold linear_bound; lra | lia | lia].
  - eapply Rle_trans; [exact reached|]. apply (sharper_linear_regret_holds K Z T scale level); auto.
    lia.
Qed.
