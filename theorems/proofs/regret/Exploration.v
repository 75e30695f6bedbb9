(** What HAC-UCB knows once it has explored. *)
From Banditcheck Require Export UcbRegret.

Lemma frequencies_times_pulls h a z :
  frequencies h a z * count (played a) h = count (played_and_saw a z) h.
Proof.
  unfold frequencies. destruct (Nat.eq_0_gt_0_cases (count (played a) h)) as [none | some].
  - enough (count (played_and_saw a z) h = O) as -> by (cbn [INR]; lra).
    induction h as [|r past IH]; [reflexivity|]. rewrite count_cons in *.
    unfold played_and_saw at 1.
    destruct (played a r); [discriminate | auto].
  - apply lt_0_INR in some. field. lra.
Qed.

Lemma two_actions_visits a b z h : a <> b ->
  (count (played_and_saw a z) h + count (played_and_saw b z) h <= count (saw z) h)%nat.
Proof.
  intros differ. induction h as [|r past IH]; [auto|]. rewrite !count_cons.
  unfold played_and_saw at 1 3, played.
  destruct (saw z r), (Nat.eqb_spec (action_of r) a), (Nat.eqb_spec (action_of r) b); cbn; lia.
Qed.

Lemma first_step_is_past K T h : exists later, h = later ++ first_step K T h.
Proof. eexists. symmetry. apply firstn_skipn. Qed.

Section Game.
  Context {K Z T nu pi} (game : is_game K Z T nu pi).
  Local Set Default Proof Using "game".
  Notation s := (slack K Z T).

  Lemma slack_nonneg : 0 <= s.
  Proof. apply Rmult_le_pos; [nonneg | left; apply Rinv_0_lt_compat, exp_pos]. Qed.

  Lemma slack_squared : s * s * sqrt T = K * Z * ln T.
  Proof.
    destruct (sizes_at_least_one game) as (_ & _ & long). pose proof (ln_nonneg T long).
    destruct (fourth_root T) as (? & -> & _); [lra|].
    rewrite <- (sqrt_sqrt (K * Z * ln T)) by nonneg. unfold slack. field. lra.
  Qed.

  Lemma quotas :
    4 * sqrt T <= K * first_quota K T /\ 5 * sqrt T <= K * second_quota K T <= 5 * sqrt T + 2 * K.
  Proof.
    destruct (sizes_at_least_one game) as (? & _). unfold second_quota, first_quota.
    rewrite plus_INR.
    destruct (ceiling_range (4 * sqrt T / K)), (ceiling_range (sqrt T / K)); try solve [nonneg].
    assert (K * (sqrt T / K) = sqrt T) by (field; lra). repeat split; nra.
  Qed.

  Lemma first_quota_positive : 0 < first_quota K T.
  Proof.
    destruct (sizes_at_least_one game) as (? & _ & ?), quotas as [? _].
    assert (1 <= sqrt T) by (apply sqrt_at_least; lra). nra.
  Qed.

  (** After about c * sqrt T / K rounds, a width is a multiple of the slack. *)
  Lemma enough_rounds (n : R) c k : 0 <= n -> c * sqrt T <= K * n -> 1 <= Z * c * (k * k) ->
    ln T <= (k * s) * (k * s) * n.
  Proof.
    intros nonneg many large. destruct (sizes_at_least_one game) as (? & ? & long).
    pose proof (ln_nonneg T long). apply Rmult_le_reg_l with K; [lra|].
    apply Rle_trans with (k * k * c * (s * s * sqrt T)).
    - rewrite slack_squared. assert (0 <= K * ln T) by nonneg. nra.
    - pose proof (Rmult_le_compat_l _ _ _ (pow2_ge_0 (k * s)) many). lra.
  Qed.

  Lemma width_within_slack chosen h c k :
    c * sqrt T <= K * count chosen h -> 0 <= k -> 1 <= Z * c * (k * k) ->
      width (ln T) chosen h <= k * s.
  Proof.
    intros many nonneg large. pose proof slack_nonneg. destruct (divisor_range chosen h).
    apply width_at_most; [nonneg|]. apply (enough_rounds _ c); auto; [lra|]. pose proof (pos_INR K).
    nra.
  Qed.

  (** If no action passes a quota for K quotas of rounds, then all of them meet it. *)
  Lemma quota_is_met quota h a :
    (forall past b, (length past < length h)%nat -> possible (pi past) b ->
      (count (played b) past < quota)%nat) ->
    reachable nu pi h -> length h = (K * quota)%nat -> (a < K)%nat -> count (played a) h = quota.
  Proof.
    intros obeys reached full inside.
    assert (within : forall b, (count (played b) h <= quota)%nat).
    { clear full. intros b. induction reached as [|past c o _ IH chosen _]; [cbn; lia|].
      rewrite count_cons. unfold played at 1. cbn [action_of].
      destruct (Nat.eqb_spec c b) as [-> | _]; [apply obeys | apply IH; intros; apply obeys]; cbn;
        auto. }
    apply Nat.le_antisymm; [apply within | apply INR_le].
    pose proof (term_le_sum K (fun b => quota - count (played b) h) a) as spare.
    rewrite sum_sub, sum_const, (counts_add_up action_of), full, mult_INR in spare
      by (intros; now apply (rounds_in_range game h)).
    enough (quota - count (played a) h <= K * quota - K * quota) by lra.
    apply spare; [|assumption]. intros b _. pose proof (real_le (within b)). lra.
  Qed.

  Lemma frequencies_of_set h a set : reachable nu pi h ->
    sum_over Z (fun z => frequencies h a z * indicator (set z)) * count (played a) h
    = total (fun r => indicator (played a r) * indicator (set (context_of r))) h.
  Proof.
    intros reached. rewrite <- sum_scale_right.
    rewrite (sum_ext _ _
      (fun z => total (fun r => indicator (played_and_saw a z r)) h * indicator (set z)))
      by (intros; rewrite <- count_as_total, <- frequencies_times_pulls; lra).
    induction reached as [|past b o _ IH chosen seen]; cbn [total]; [rewrite sum_scale; lra|].
    rewrite <- IH, <- (sum_pick Z (context_of o) (fun z => _ * indicator (set z))), <- sum_add
      by eauto using (context_in_range game), (action_in_range game).
    apply sum_ext. intros z _. unfold played_and_saw at 1, saw. cbn [outcome_of].
    destruct (played a _), (context_of o =? z); cbn; lra.
  Qed.

  Lemma frequencies_are_distribution h a :
    reachable nu pi h -> 0 < count (played a) h -> is_distribution Z (frequencies h a).
  Proof.
    intros reached some. split; [intros; unfold frequencies; nonneg|].
    pose proof (frequencies_of_set h a (fun _ => true) reached) as all. cbn [indicator] in all.
    replace (total _ h) with (INR (count (played a) h)) in all
      by (rewrite count_as_total; clear; induction h; cbn [total]; lra).
    rewrite sum_scale_right in all. nra.
  Qed.

  Variable g : guess.
  Hypothesis plays : follows K T (hac_ucb K Z T g) pi.
  Local Set Default Proof Using "All".

  Lemma first_step_pulls h a : reachable nu pi h -> (K * second_quota K T <= length h <= T)%nat ->
    (a < K)%nat -> count (played a) (first_step K T h) = first_quota K T.
  Proof.
    intros reached explored. destruct (first_step_is_past K T h) as [later split].
    assert (full : length (first_step K T h) = (K * first_quota K T)%nat)
      by (unfold first_step; rewrite skipn_length; unfold second_quota in explored; lia).
    apply quota_is_met; [|rewrite split in reached; eauto using reachable_past | assumption].
    intros past b early chosen. apply plays in chosen; [|unfold second_quota in explored; lia].
    unfold hac_ucb in chosen.
    destruct (Nat.ltb_spec (length past) (K * first_quota K T)); [apply chosen | lia].
  Qed.

  Lemma explored_pulls h a : reachable nu pi h -> (K * second_quota K T <= length h <= T)%nat ->
    (a < K)%nat -> 5 * sqrt T <= K * count (played a) h.
  Proof.
    intros reached explored inside. set (n := (length h - K * second_quota K T)%nat).
    rewrite <- (firstn_skipn n h) in reached |- *. apply reachable_past in reached.
    assert (full : length (skipn n h) = (K * second_quota K T)%nat) by (rewrite skipn_length; lia).
    rewrite count_app, plus_INR, (quota_is_met (second_quota K T) (skipn n h)); auto.
    - destruct quotas as (_ & ? & _). assert (0 <= K * count (played a) (firstn n h)) by nonneg.
      lra.
    - intros past b early chosen. apply plays in chosen; [|lia]. unfold hac_ucb in chosen.
      destruct (length past <? K * first_quota K T); [destruct chosen; unfold second_quota; lia|].
      destruct (Nat.ltb_spec (length past) (K * second_quota K T)); [apply chosen | lia].
  Qed.

  Lemma move_after_exploring h a :
    (K * second_quota K T <= length h < T)%nat -> possible (pi h) a ->
    (always_passed K Z T g h -> c_ucb K Z T (guess_in_use K Z T g h) h a) /\
    (~ always_passed K Z T g h -> ucb K T h a).
  Proof.
    intros explored chosen. apply plays in chosen; [|lia]. unfold hac_ucb in chosen.
    rewrite !(proj2 (Nat.ltb_ge _ _)) in chosen;
      [assumption | lia | unfold second_quota in explored; lia].
  Qed.
End Game.

Lemma passes_now {K Z T g h} : always_passed K Z T g h ->
  (K * second_quota K T <= length h)%nat -> test_passes K Z T (guess_in_use K Z T g h) h.
Proof. destruct h; intros passed; apply passed. Qed.
