(** Theorem 4.7a. No event about frequencies is needed: the guess in use is close to them by
    construction, and they say which contexts have been seen often. *)
From Coq Require Import Classical_Prop.
From Banditcheck Require Export Exploration.

Section Game.
  Context {K Z T nu pi g} (game : is_game K Z T nu pi) (plays : follows K T (hac_ucb K Z T g) pi).
  Variable h : history.
  Hypothesis reached : reachable nu pi h.
  Hypothesis explored : (K * second_quota K T <= length h <= T)%nat.
  Local Set Default Proof Using "All".
  Notation s := (slack K Z T).
  Notation seen := (frequencies (first_step K T h)).

  Lemma guess_in_use_is_near_frequencies a :
    (a < K)%nat -> distance Z (guess_in_use K Z T g h a) (seen a) <= 2 * s.
  Proof.
    intros inside. unfold guess_in_use, keep_margin. destruct (Rle_dec _ _).
    - rewrite distance_symmetric. pose proof (distance_le_largest K Z seen g a inside). lra.
    - pose proof (slack_nonneg game). unfold distance.
      rewrite (sum_ext _ _ (fun _ => 0)), sum_const; intros; [lra | split_Rabs; lra].
  Qed.

  Lemma frequent_contexts_are_narrow a z : (a < K)%nat ->
    2 * (seen a z * width (ln T) (saw z) h) <= s / 2 * (seen a z + / Z).
  Proof.
    intros inside. destruct (sizes_at_least_one game) as (_ & ? & long).
    pose proof (slack_nonneg game). pose proof (first_quota_positive game).
    pose proof (first_step_pulls game g plays h a reached explored inside) as pulls.
    assert (0 <= seen a z) by (unfold frequencies; rewrite pulls; nonneg).
    assert (visits : seen a z * first_quota K T <= divisor (saw z) h).
    { rewrite <- pulls at 1. rewrite frequencies_times_pulls. apply real_le.
      destruct (first_step_is_past K T h) as [later split]. rewrite split at 2. rewrite count_app.
      pose proof (two_actions_visits a (S a) z (first_step K T h)). lia. }
    assert (level : Z * ln T <= s / 2 * (s / 2) * first_quota K T).
    { apply Rmult_le_reg_l with K; [destruct (sizes_at_least_one game); lra|].
      pose proof (slack_squared game).
      pose proof (Rmult_le_compat_l _ _ _ (pow2_ge_0 s) (proj1 (quotas game))). lra. }
    pose proof (ln_nonneg T long). destruct (divisor_range (saw z) h).
    rewrite Rmult_plus_distr_l. apply am_gm; [nonneg | nonneg |].
    set (b := width _ _ _). assert (square : b * b * divisor (saw z) h = ln T)
      by (unfold b, width; rewrite sqrt_sqrt by nonneg; field; lra).
    assert (Z * (b * b * seen a z) <= s / 2 * (s / 2)).
    { apply Rmult_le_reg_r with (first_quota K T); [assumption|].
      assert (0 <= Z * (b * b)) by nra. rewrite <- square in level. nra. }
    apply Rmult_le_reg_l with Z; [lra|].
    replace (Z * (s / 2 * seen a z * _)) with (s / 2 * (s / 2) * seen a z) by (field; lra). nra.
  Qed.

  Lemma pooled_width_within_slack a : (a < K)%nat ->
    pooled_width Z (ln T) (guess_in_use K Z T g h) h a <= s / 2 + sqrt (ln T) * (2 * s).
  Proof.
    intros inside. destruct (sizes_at_least_one game) as (_ & ? & long).
    eapply Rle_trans;
      [apply (reweighting_any Z _ (seen a)); intros; apply width_range, ln_nonneg, long|].
    apply Rplus_le_compat;
      [|apply Rmult_le_compat_l; [nonneg | now apply guess_in_use_is_near_frequencies]].
    pose proof (sum_le Z _ _ (fun z _ => frequent_contexts_are_narrow a z inside)) as summed.
    rewrite !sum_scale, sum_add, sum_const, Rinv_r in summed by lra.
    destruct (frequencies_are_distribution game (first_step K T h) a) as [_ whole].
    - destruct (first_step_is_past K T h) as [later split]. apply (reachable_past later).
      congruence.
    - rewrite (first_step_pulls game g plays) by assumption. apply (first_quota_positive game).
    - rewrite whole in summed. lra.
  Qed.

  Lemma later_move_is_cheap a :
    3 <= T -> (length h < T)%nat -> actions_concentrate K T nu h -> possible (pi h) a ->
    gap K nu a <= 9 * sqrt (ln T) * s.
  Proof.
    intros long short close chosen. pose proof (action_in_range game _ _ chosen) as inside.
    pose proof (slack_nonneg game). pose proof (root_of_ln_at_least_one T long).
    assert (narrow : forall b, (b < K)%nat -> width (ln T) (played b) h <= 1 / 2 * s).
    { intros b other. destruct (sizes_at_least_one game) as (_ & ? & _).
      apply (width_within_slack game _ _ 5); try lra. now apply (explored_pulls game g plays). }
    destruct (move_after_exploring game g plays h a) as [pooled own]; [lia | assumption |].
    destruct (classic (always_passed K Z T g h)) as [passed | failed].
    - pose proof (tested_move_is_cheap game _ h a _ close (passes_now passed (proj1 explored))
        (pooled passed) narrow).
      pose proof (pooled_width_within_slack a inside). nra.
    - pose proof (ucb_move_is_cheap game h a close (own failed)). specialize (narrow a inside). nra.
  Qed.
End Game.

Lemma slack_over_the_run (K Z T : nat) : 1 <= T ->
  sqrt (ln T) * slack K Z T * T = Rpower T (3 / 4) * ln T * sqrt (K * Z).
Proof.
  intros long. unfold slack. rewrite sqrt_mult_alt by nonneg.
  destruct (fourth_root T) as (? & _ & -> & whole); [lra|]. set (q := Rpower T (1 / 4)) in *.
  rewrite <- (sqrt_sqrt (ln T)) at 3 by now apply ln_nonneg. rewrite whole at 3. field. lra.
Qed.

Theorem sharper_worst_case_regret_holds : sharper_worst_case_regret.
Proof.
  intros K Z T nu g pi rounds environment plays.
  pose proof (game_of rounds environment plays) as game.
  destruct (sizes_at_least_one game) as (? & ? & one_round). unfold sharper_worst_case_bound.
  pose proof (slack_over_the_run K Z T one_round). pose proof (slack_nonneg game).
  assert (0 <= sqrt (ln T) * slack K Z T * T) by nonneg. pose proof (sqrt_pos T).
  destruct (Rle_dec T (4 * K)); [pose proof (regret_at_most_horizon game); lra|].
  assert (long : 3 <= T) by lra. eapply Rle_trans.
  - apply (assemble_regret game (K * second_quota K T) (9 * sqrt (ln T) * slack K Z T) 0 0
      (K * (2 / T)));
      try solve [nonneg].
    apply (mostly_weaken game _ _ (actions_mostly_concentrate game long)); [lra|].
    intros h reached within close a [explored short] chosen.
    pose proof (later_move_is_cheap game plays h reached
      (conj explored within) a long short close chosen). lra.
  - replace (T * (K * (2 / T))) with (2 * K) by (field; lra).
    rewrite mult_INR. pose proof (quotas game). lra.
Qed.

Lemma long_horizon_has_rounds {K Z T : nat} {nu} :
  is_environment K Z nu -> long_horizon K T -> 3 <= T /\ (1 <= T)%nat.
Proof.
  intros [some _] long. apply real_le in some. unfold long_horizon in long. cbn in some.
  split; [|apply INR_le; cbn]; nra.
Qed.

Theorem hac_ucb_regret_is_always_sublinear_holds : hac_ucb_regret_is_always_sublinear.
Proof.
  intros K Z T nu g pi long environment plays.
  destruct (long_horizon_has_rounds environment long) as [three rounds].
  eapply Rle_trans; [exact (sharper_worst_case_regret_holds _ _ _ _ _ _ rounds environment plays)|].
  pose proof (ln_at_least_one T three). pose proof (sqrt_pos T).
  pose proof (sqrt_pos ((K + Z) * T * ln T)).
  assert (0 <= Rpower T (3 / 4) * ln T * sqrt (K * Z)) by nonneg.
  unfold sharper_worst_case_bound, worst_case_bound. nra.
Qed.
