(** Theorem 4.7b. *)
From Banditcheck Require Export Frequencies WorstCaseRegret.

Lemma benign_run_mostly_pools {K Z T nu pi g m} (game : is_game K Z T nu pi) :
  4 * K <= T -> follows K T (hac_ucb K Z T g) pi -> is_guess K Z g -> are_context_means K nu m ->
  guess_error K Z g nu <= slack K Z T ->
  mostly nu pi T (fun h => always_passed K Z T g h /\ contexts_concentrate Z T m h /\
                           ((K * second_quota K T <= length h)%nat -> guess_in_use K Z T g h = g))
         ((2 * K + 2 * Z + 1) / T).
Proof.
  intros long plays valid means good. destruct (sizes_at_least_one game) as (? & _).
  assert (three : 3 <= T) by lra. assert (twice : 2 * K <= T) by lra.
  eapply (mostly_by_induction game).
  - exact (mostly_and game (actions_mostly_concentrate game three)
      (mostly_and game (contexts_mostly_concentrate game three m means)
                       (good_guess_is_mostly_kept game twice g plays good))).
  - lra.
  - intros h _ _ (actions & contexts & kept) before. split; [|split; [assumption | apply kept]].
    assert ((K * second_quota K T <= length h)%nat -> test_passes K Z T (guess_in_use K Z T g h) h).
    { intros explored. destruct (kept explored) as [_ ->]. pose proof (slack_nonneg game).
      apply (benign_test_passes game g m); auto. lra. }
    destruct h as [|r past]; split; auto. now apply (before r past).
Qed.

Theorem sharper_benign_regret_holds : sharper_benign_regret.
Proof.
  intros K Z T nu g pi rounds environment agree valid good plays.
  pose proof (game_of rounds environment plays) as game.
  destruct (sizes_at_least_one game) as (? & ? & ?). unfold benign_bound.
  set (flat := guess_error K Z g nu * (1 + sqrt (ln T))).
  assert (0 <= flat) by (unfold flat; nonneg).
  destruct (Rle_dec (4 * K) T) as [long | short].
  - destruct (context_means_exist game agree) as [m means]. eapply Rle_trans.
    + apply (assemble_regret game (K * second_quota K T) flat 0 2 ((2 * K + 2 * Z + 1) / T));
        try lra.
      apply (mostly_weaken game _ _ (benign_run_mostly_pools game long plays valid means good));
        [lra|].
      intros h _ _ (passed & close & kept) a explored chosen.
      apply (move_after_exploring game g plays h a explored chosen) in passed.
      rewrite kept in passed by lia.
      pose proof (c_ucb_move_is_cheap game g m h valid means close a passed). unfold flat. lra.
    + replace (T * (_ / T)) with (2 * K + 2 * Z + 1) by (field; lra).
      rewrite mult_INR, (width_budget_expanded Z) by lra. pose proof (quotas game). lra.
  - pose proof (regret_at_most_horizon game).
    assert (0 <= 5 * sqrt T + 2 * Z * sqrt (ln T) + 4 * sqrt (Z * T * ln T) + flat * T) by nonneg.
    lra.
Qed.

Theorem hac_ucb_regret_is_root_zt_when_benign_holds : hac_ucb_regret_is_root_zt_when_benign.
Proof.
  intros K Z T nu g pi long environment is_benign.
  apply sharper_benign_regret_holds;
    [apply (long_horizon_has_rounds environment long) | assumption | apply is_benign].
Qed.
