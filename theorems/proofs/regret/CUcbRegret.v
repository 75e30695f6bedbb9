(** Theorem 4.3. *)
From Banditcheck Require Export UcbRegret.

Theorem sharper_c_ucb_regret_holds : sharper_c_ucb_regret.
Proof.
  intros K Z T nu g pi rounds environment agree valid plays.
  pose proof (game_of rounds environment plays) as game.
  destruct (sizes_at_least_one game) as (? & ? & ?). unfold sharper_c_ucb_bound.
  set (flat := guess_error K Z g nu * (1 + sqrt (ln T))).
  assert (0 <= flat) by (unfold flat; nonneg).
  pose proof (sqrt_pos (Z * T * ln T)).
  destruct (Rle_dec T (2 * Z)); [pose proof (regret_at_most_horizon game); nra|].
  assert (long : 3 <= T) by (apply three_rounds; lra).
  destruct (context_means_exist game agree) as [m means].
  eapply Rle_trans; [apply (assemble_regret game 0 flat 0 2 (Z * (2 / T))); try lra|].
  - apply (mostly_weaken game _ _ (contexts_mostly_concentrate game long m means)); [lra|].
    intros h _ _ close a [_ short] chosen.
    pose proof (c_ucb_move_is_cheap game g m h valid means close a (proj2 plays h a short chosen)).
    unfold flat. lra.
  - assert (width_budget Z T <= (2 + 1) * sqrt (Z * T * ln T)) by (apply width_budget_at_most; lra).
    replace (T * (Z * (2 / T))) with (2 * Z) by (field; lra). cbn [INR]. lra.
Qed.

Theorem c_ucb_regret_is_root_zt_when_benign_holds : c_ucb_regret_is_root_zt_when_benign.
Proof.
  intros K Z T nu g pi rounds environment is_benign valid plays.
  eapply Rle_trans;
    [exact (sharper_c_ucb_regret_holds _ _ _ _ _ _ rounds environment (is_benign _) valid plays)|].
  pose proof (ln_nonneg T (real_le rounds)). assert (0 <= ln T * sqrt (2 * T)) by nonneg.
  assert (0 <= guess_error K Z g nu * (1 + sqrt (ln T)) * T) by nonneg.
  unfold sharper_c_ucb_bound, c_ucb_bound. lra.
Qed.
