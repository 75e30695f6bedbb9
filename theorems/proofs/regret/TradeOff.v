(** Theorem 6.2: the two inequalities on a needle pair, and what they force. *)
From Banditcheck Require Export ChangeOfMeasure.

Definition share (T decoy : nat) (h : history) : R :=
  / T * total (fun r => indicator (action_of r =? decoy)) h.

Lemma share_range T decoy h : (1 <= T)%nat -> length h = T -> 0 <= share T decoy h <= 1.
Proof.
  intros rounds%real_le full. cbn in rounds. unfold share. rewrite Rmult_comm.
  enough (0 <= total (fun r => indicator (action_of r =? decoy)) h <= length h) as range
    by (rewrite full in range; split; [apply div_at_least | apply div_at_most]; lra).
  clear. induction h as [|r]; [cbn; lra|]. cbn [total length]. rewrite S_INR.
  pose proof (indicator_range (action_of r =? decoy)). lra.
Qed.

Lemma expected_share T nu pi decoy :
  expect nu pi T (share T decoy) = expected_pulls T nu pi decoy / T.
Proof. unfold share, expected_pulls. rewrite expect_scale. lra. Qed.

Theorem regrets_on_a_needle_pair_are_large_holds : regrets_on_a_needle_pair_are_large.
Proof.
  intros K T delta decoy pi rounds pair valid. pose proof pair as [early small].
  pose proof (real_le rounds) as long. cbn in long.
  pose proof (game_without rounds pair valid) as game.
  pose proof (game_with_decoy rounds pair valid) as game'.
  set (pulls := expected_pulls T (needle K delta) pi decoy).
  set (pulls' := expected_pulls T (needle_with_decoy K delta decoy) pi decoy).
  assert (T * 0 + delta * pulls <= regret K T (needle K delta) pi).
  { apply (expect_total_le game _ (fun a => indicator (a =? decoy))). intros a _.
    rewrite needle_gap by (lia || lra).
    destruct (Nat.eqb_spec a decoy) as [-> | _];
      [rewrite earlier_is_not_last by assumption | destruct (is_last K a)];
      cbn; lra. }
  assert (T * delta + - delta * pulls' <= regret K T (needle_with_decoy K delta decoy) pi).
  { apply (expect_total_le game' _ (fun a => indicator (a =? decoy))). intros a _.
    rewrite decoy_gap by (lia || lra). destruct (a =? decoy), (is_last K a); cbn; lra. }
  pose proof (no_test_tells_them_apart rounds pair valid _ (fun h => share_range T decoy h rounds))
    as errors.
  rewrite (expect_ext _ _ _ (fun h => 1 - _) (fun h => 1 + -1 * share T decoy h)) in errors
    by (intros; lra).
  rewrite (expect_linear rounds pair valid _ _ _ _ game'), !expected_share in errors.
  unfold revealed, least_regret_sum in *. fold pulls pulls' in errors. rewrite <- Ropp_mult_distr_l.
  apply (Rmult_le_compat_l (delta * T)) in errors; [|nonneg].
  replace (delta * T * (pulls / T + _)) with (delta * (pulls + T - pulls')) in errors
    by (field; lra). lra.
Qed.

Theorem shares_on_a_needle_pair_are_close_holds : shares_on_a_needle_pair_are_close.
Proof.
  intros K T delta decoy pi rounds pair valid pulls p q.
  pose proof (game_without rounds pair valid) as game.
  pose proof (game_with_decoy rounds pair valid) as game'.
  assert (variational : forall x y,
    p * x + (1 - p) * y + 1 - (q * exp x + (1 - q) * exp y) <= information delta * pulls).
  { intros x y.
    pose proof (revealed_bounds_any_test rounds pair valid (fun h => y + (x - y) * share T decoy h))
      as bound.
    assert (convex :
      expect (needle_with_decoy K delta decoy) pi T (fun h => exp (y + (x - y) * share T decoy h))
      <= expect (needle_with_decoy K delta decoy) pi T
        (fun h => exp y + (exp x - exp y) * share T decoy h)).
    { apply (expect_le game'). intros h _ full.
      pose proof (exp_convex _ x y (share_range T decoy h rounds full)).
      replace (y + _) with (share T decoy h * x + (1 - share T decoy h) * y); lra. }
    rewrite (expect_linear rounds pair valid _ _ _ _ game), expected_share in bound.
    rewrite (expect_linear rounds pair valid _ _ _ _ game'), expected_share in convex.
    unfold p, q, pulls, revealed in *. lra. }
  split; [assumption|]. intros p_inside q_inside.
  eapply Rle_trans; [|apply (variational (ln (p / q)) (ln ((1 - p) / (1 - q))))].
  rewrite !exp_ln by (apply Rdiv_lt_0_compat; lra). unfold divergence. right. field. lra.
Qed.

Lemma information_at_most delta : 0 < delta <= 1 / 8 -> information delta <= 32 / 3 * delta ^ 2.
Proof.
  intros small. assert (0 < delta ^ 2 <= 1 / 64) by nra. unfold information.
  rewrite <- ln_Rinv by lra. pose proof (ln_below_tangent (/ (1 - 16 * delta ^ 2))) as tangent.
  assert (1 / (1 - 16 * delta ^ 2) <= 1 + 64 / 3 * delta ^ 2) by (apply div_at_most; nra).
  specialize (tangent ltac:(apply Rinv_0_lt_compat; lra)). lra.
Qed.

Lemma needle_regret {K T delta pi} : 0 < delta <= 1 / 4 -> is_game K 2 T (needle K delta) pi ->
  regret K T (needle K delta) pi = delta * sum_over (K - 1) (expected_pulls T (needle K delta) pi).
Proof.
  intros small game. unfold expected_pulls. rewrite <- expect_sum, <- expect_scale.
  apply (expect_eq game).
  intros h reached _.
  induction reached as [|h a o _ IH chosen _]; cbn [total action_of]; [rewrite sum_const; lra|].
  pose proof (action_in_range game _ _ chosen). rewrite IH, sum_add, needle_gap by (lia || lra).
  rewrite (sum_ext _ (fun b => indicator _) (fun b => indicator (a =? b) * 1)), sum_select
    by (intros; lra).
  unfold is_last.
  destruct (Nat.eqb_spec a (K - 1)), (Nat.ltb_spec a (K - 1)); cbn [indicator]; lia || lra.
Qed.

Lemma expected_pulls_nonneg {K Z T nu pi} a : is_game K Z T nu pi -> 0 <= expected_pulls T nu pi a.
Proof.
  intros game. rewrite <- (expect_const game T 0). apply (expect_le game). intros h _ _.
  induction h; cbn [total]; nonneg.
Qed.

Theorem a_good_worst_case_costs_benign_regret_holds : a_good_worst_case_costs_benign_regret.
Proof.
  intros K Z T worst pi actions contexts range valid always.
  assert (rounds : (1 <= T)%nat) by (apply (INR_lt 0); cbn; lra).
  set (delta := 16 * worst / T).
  assert (small : 0 < delta <= 1 / 8) by (split; [apply Rdiv_lt_0_compat | apply div_at_most]; lra).
  assert (like : is_like_needle K Z (needle K delta)) by (apply needle_is_like_needle; lia || lra).
  exists (needle K delta). split; [assumption|]. split; [apply needle_is_benign; lia || lra|].
  assert (game : is_game K 2 T (needle K delta) pi)
    by (apply (@game_without _ _ _ O); auto; split; [lia | lra]).
  assert (every_decoy_is_tried : forall decoy, (decoy < K - 1)%nat ->
    ln 2 / (32 / 3 * delta ^ 2) <= expected_pulls T (needle K delta) pi decoy).
  { intros decoy early.
    pose proof (regrets_on_a_needle_pair_are_large_holds K T delta decoy pi rounds
      (conj early small) valid) as large.
    pose proof (always _ like).
    pose proof (always _ (decoy_is_like_needle K delta ltac:(lia) ltac:(lra) Z decoy contexts)).
    pose proof (expected_pulls_nonneg decoy game). set (pulls := expected_pulls _ _ _ _) in *.
    unfold least_regret_sum in large.
    replace (delta * T / 4) with (4 * worst) in large by (unfold delta; field; lra).
    assert (rare : exp (- information delta * pulls) <= / 2) by nra.
    apply (ln_le _ _ (exp_pos _)) in rare. rewrite ln_exp, ln_Rinv in rare by lra.
    pose proof (information_at_most delta small). apply div_at_most; nra. }
  apply sum_le in every_decoy_is_tried. rewrite sum_const, minus_INR in every_decoy_is_tried by lia.
  rewrite needle_regret by (assumption || lra).
  eapply Rle_trans; [|apply Rmult_le_compat_l; [lra | exact every_decoy_is_tried]].
  unfold least_benign_regret, delta. cbn [INR]. right. field. lra.
Qed.

Theorem no_policy_is_best_in_both_worlds_holds : no_policy_is_best_in_both_worlds.
Proof.
  intros K Z T C pi actions contexts positive long valid always.
  pose proof (real_le actions) as three. cbn in three. assert (0 < C ^ 2) by nra.
  assert (0 < T) by nra.
  assert (0 < sqrt (K * T)) by (apply sqrt_lt_R0; nra).
  assert (square : sqrt (K * T) * sqrt (K * T) = K * T) by (apply sqrt_sqrt; nonneg).
  destruct (a_good_worst_case_costs_benign_regret_holds K Z T (C * sqrt (K * T)) pi)
    as (nu & ? & ? & large); auto.
  - split; [nra|]. rewrite <- (sqrt_square C), <- sqrt_mult_alt by nonneg. apply sqrt_at_most; nra.
  - exists nu. do 2 (split; [assumption|]). eapply Rle_trans; [|exact large].
    unfold least_benign_rate, least_benign_regret. apply div_at_least; [nra|].
    replace (_ * (C * _)) with (ln 2 / 256 * (sqrt (K * T) * sqrt (K * T))) by (field; lra).
    rewrite square. assert (0 <= ln 2 * T) by (pose proof ln_lt_2; nonneg). nra.
Qed.
