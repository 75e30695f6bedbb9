(** Theorem 4.8. On [simpson] with a small slack, HAC-UCB's first test fails, and it plays
    as UCB. *)
From Banditcheck Require Export Frequencies SimpsonFacts.

Section Game.
  Context {K T : nat} {pi : policy}.
  Notation nu := (simpson K 2).
  Notation s := (slack K 2 T).
  Context (actions : (2 <= K)%nat) (game : is_game K 2 T nu pi) (small : s <= 1 / 16).
  Context (plays : follows K T (hac_ucb K 2 T (marginal nu)) pi).
  Local Set Default Proof Using "All".

  Lemma two_marginals :
    marginal nu (K - 1) 0 = 2 / 3 /\ marginal nu (K - 1) 1 = 1 / 3 /\
    marginal nu 0 0 = 1 / 3 /\ marginal nu 0 1 = 2 / 3.
  Proof.
    rewrite !simpson_marginal_is by lia. unfold simpson_marginal.
    rewrite last_is_last, earlier_is_not_last by lia. cbn. lra.
  Qed.

  Variable h : history.
  Hypothesis reached : reachable nu pi h.
  Hypothesis explored : (K * second_quota K T <= length h <= T)%nat.
  Hypothesis frequent : frequencies_concentrate K 2 T nu h.

  (** Both actions' visits are needed here: the margin below is 0.6%. *)
  Lemma contexts_are_narrow z : (z < 2)%nat -> width (ln T) (saw z) h <= 0.3652 * s.
  Proof.
    intros inside. apply (width_within_slack game _ _ 3.75); [|lra | cbn; lra].
    set (first := first_step K T h). destruct (first_step_is_past K T h) as [later split].
    assert (pulls : forall a, (a < K)%nat -> count (played a) first = first_quota K T)
      by (intros; now apply (first_step_pulls game _ plays)).
    assert (whole : forall a, (a < K)%nat -> sum_over 2 (frequencies first a) = 1).
    { intros a some. apply (frequencies_are_distribution game).
      - apply (reachable_past later). unfold first. congruence.
      - rewrite pulls by assumption. apply (first_quota_positive game). }
    assert (share : 15 / 16 <= frequencies first O z + frequencies first (K - 1)%nat z).
    { pose proof (frequent O ltac:(lia)) as low.
      pose proof (frequent (K - 1)%nat ltac:(lia)) as high.
      pose proof (whole O ltac:(lia)). pose proof (whole (K - 1)%nat ltac:(lia)).
      pose proof two_marginals.
      fold first in low, high. unfold distance in *. cbn [sum_over] in *.
      destruct z as [|[|]]; [| | lia]; split_Rabs; lra. }
    assert (visits : (count (played_and_saw 0 z) first + count (played_and_saw (K - 1) z) first
                      <= count (saw z) h)%nat).
    { rewrite split at 1. rewrite count_app. pose proof (two_actions_visits 0 (K - 1) z first).
      fold first. lia. }
    apply real_le in visits. rewrite plus_INR, <- !frequencies_times_pulls, !pulls in visits by lia.
    pose proof (first_quota_positive game). destruct (quotas game) as [? _]. pose proof (pos_INR K).
    assert (15 / 16 * first_quota K T <= count (saw z) h) by nra. nra.
  Qed.

  Lemma the_test_fails :
    actions_concentrate K T nu h -> columns_mislead 2 T h -> ~ test_passes K 2 T (marginal nu) h.
  Proof.
    intros close mislead passes.
    assert (narrow : forall a, (a < K)%nat -> width (ln T) (played a) h <= 0.3163 * s).
    { intros a inside. apply (width_within_slack game _ _ 5); [|lra | cbn; lra].
      now apply (explored_pulls game _ plays). }
    assert (first : (0 < K)%nat) by lia. assert (last : (K - 1 < K)%nat) by lia.
    pose proof (narrow _ first). pose proof (narrow _ last).
    pose proof (contexts_are_narrow 0 ltac:(lia)). pose proof (contexts_are_narrow 1 ltac:(lia)).
    destruct (passes _ first) as [lower _], (passes _ last) as [_ upper].
    destruct (close _ first) as [_ poor], (close _ last) as [good _].
    rewrite simpson_mean_reward in poor, good by lia.
    rewrite earlier_is_not_last in poor by lia. rewrite last_is_last in good.
    assert (average (saw 0) h <= 2 / 5 + width (ln T) (saw 0) h) by (apply (mislead 0%nat); lia).
    assert (3 / 5 <= index (ln T) (saw 1) h) by (apply (mislead 1%nat); lia).
    unfold lower_margin, upper_margin, disagreement, pooled_index, pooled_width, index in *.
    cbn [sum_over] in lower, upper. destruct two_marginals as (p10 & p11 & p00 & p01).
    rewrite p10, p11 in upper. rewrite p00, p01 in lower. lra.
  Qed.
End Game.

Theorem hac_ucb_recovers_where_c_ucb_fails_holds : hac_ucb_recovers_where_c_ucb_fails.
Proof.
  intros K T pi actions rounds small plays.
  assert (game : is_game K 2 T (simpson K 2) pi)
    by (eapply game_of; [assumption | apply simpson_is_environment; lia | eassumption]).
  pose proof (real_le actions) as two. cbn in two. pose proof (slack_nonneg game).
  unfold recovery_bound.
  pose proof (root_of_twice K T (ln T)). pose proof (sqrt_pos (K * T * ln T)).
  pose proof (sqrt_pos T).
  destruct (Rle_dec T (4 * K)); [pose proof (regret_at_most_horizon game); lra|].
  assert (three : 3 <= T) by lra. assert (twice : 2 * K <= T) by lra.
  assert (exact : guess_error K 2 (marginal (simpson K 2)) (simpson K 2) <= slack K 2 T)
    by now rewrite exact_guess_has_no_error.
  eapply Rle_trans;
    [apply (assemble_regret game (K * second_quota K T) 0 2 0 ((2 * K + 3) / T)); try lra|].
  - eapply (mostly_weaken game).
    + eapply (mostly_and game (actions_mostly_concentrate game three)).
      eapply (mostly_and game (good_guess_is_mostly_kept game twice _ plays exact)).
      apply (columns_mostly_mislead K 2); auto; lia.
    + cbn [INR]. lra.
    + intros h reached within (close & kept & mislead) a explored chosen.
      destruct kept as [frequent kept]; [lia|]. rewrite Rmult_0_l, Rplus_0_l, Rplus_0_r.
      apply (ucb_move_is_cheap game h a close),
        (move_after_exploring game _ plays h a explored chosen).
      intros passed. apply (the_test_fails actions game small plays h); auto; [lia|].
      rewrite <- kept. apply (passes_now passed). lia.
  - pose proof (ln_at_least_one T three).
    assert (width_budget K T <= (2 + 1 / 4) * sqrt (K * T * ln T)).
    { apply width_budget_at_most; try lra. pose proof (slack_squared game) as square.
      cbn [INR] in square.
      assert (sqrt T <= T) by (apply sqrt_at_most; nra). unfold small_slack in small.
      assert (slack K 2 T * slack K 2 T <= 1 / 256) by nra. nra. }
    assert (4 <= sqrt (K * T * ln T)) by (assert (16 <= K * T) by nra; apply sqrt_at_least; nra).
    replace (T * (_ / T)) with (2 * K + 3) by (field; lra).
    rewrite mult_INR. pose proof (quotas game). lra.
Qed.
