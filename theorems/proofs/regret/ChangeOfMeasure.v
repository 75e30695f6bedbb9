(** A run with the decoy is a run without it, reweighted by how the decoy's pulls paid. *)
From Banditcheck Require Export NeedleFacts.

Lemma total_scale c f h : total (fun r => c * f r) h = c * total f h.
Proof. induction h; cbn; lra. Qed.

Lemma total_as_along f h : total f h = along (fun _ => f) h.
Proof. induction h; cbn; lra. Qed.

Section Pair.
  Context {K T delta decoy} {pi :
    policy} (rounds : (1 <= T)%nat) (pair : is_needle_pair K delta decoy).
  Context (valid : is_policy K pi).
  Local Set Default Proof Using "All".
  Notation without := (needle K delta).
  Notation with_decoy := (needle_with_decoy K delta decoy).

  Lemma game_without : is_game K 2 T without pi.
  Proof. destruct pair. split; auto. apply needle_is_like_needle; lia || lra. Qed.

  Lemma game_with_decoy : is_game K 2 T with_decoy pi.
  Proof. destruct pair. split; auto. apply decoy_is_like_needle; lia || lra. Qed.

  (** The logarithm of a round's likelihood ratio. *)
  Definition evidence (r : round) : R :=
    if action_of r =? decoy then ln (1 + 4 * delta * (2 * reward_of r - 1)) else 0.

  Lemma change_of_measure n : forall f,
    expect with_decoy pi n f = expect without pi n (fun h => exp (total evidence h) * f h).
  Proof.
    destruct pair as [early small].
    induction n; intros f; cbn [expect total]; [rewrite exp_0; lra|].
    rewrite IHn. apply expect_ext. intros h. unfold step. rewrite <- mean_scale. apply mean_ext.
    intros a.
    unfold needle_with_decoy. cbn [total]. unfold evidence at 2. cbn [action_of outcome_of].
    destruct (Nat.eqb_spec a decoy) as [-> | _].
    - unfold needle. rewrite !bernoulli_mean. unfold needle_marginal.
      rewrite earlier_is_not_last by assumption.
      cbn [sum_over reward_of Nat.eqb indicator]. rewrite !exp_plus, !exp_ln by lra. lra.
    - now rewrite Rplus_0_l, mean_scale.
  Qed.

  Definition revealed : R := information delta * expected_pulls T without pi decoy.

  Lemma expected_evidence : expect without pi T (total evidence) = - revealed.
  Proof.
    destruct pair as [early small]. unfold revealed, expected_pulls.
    rewrite Ropp_mult_distr_l, <- expect_scale, (expect_ext _ _ _ _ _ (total_as_along _)).
    rewrite (expect_along game_without _
      (fun _ r => - information delta * indicator (action_of r =? decoy))).
    - apply expect_ext. intros h. now rewrite <- total_as_along, total_scale.
    - intros _ a inside. unfold evidence. cbn [action_of outcome_of].
      rewrite (mean_const _ _ (action_law game_without a inside)).
      destruct (Nat.eqb_spec a decoy) as [-> | _].
      + unfold needle, information. rewrite bernoulli_mean. unfold needle_marginal.
        rewrite earlier_is_not_last by assumption. cbn [sum_over reward_of Nat.eqb indicator].
        replace (1 - 16 * delta ^ 2)
          with ((1 + 4 * delta * (2 * 1 - 1)) * (1 + 4 * delta * (2 * 0 - 1))) by lra.
        rewrite ln_mult; lra.
      + rewrite (mean_const _ _ (action_law game_without a inside)). cbn. lra.
  Qed.

  Lemma expect_linear nu c k f : is_game K 2 T nu pi ->
    expect nu pi T (fun h => c + k * f h) = c + k * expect nu pi T f.
  Proof. intros game. now rewrite expect_add, (expect_const game), expect_scale. Qed.

  (** Donsker and Varadhan's inequality, with a tangent line in place of Jensen's. *)
  Lemma revealed_bounds_any_test test :
    expect without pi T test + 1 - revealed <= expect with_decoy pi T (fun h => exp (test h)).
  Proof.
    rewrite change_of_measure.
    apply Rle_trans with (expect without pi T (fun h => 1 + (total evidence h + test h))).
    - rewrite !expect_add, (expect_const game_without), expected_evidence. lra.
    - apply (expect_le game_without). intros. rewrite <- exp_plus. apply exp_ineq1_le.
  Qed.

  (** Bretagnolle and Huber's inequality: no guess at the environment is right under both. *)
  Lemma no_test_tells_them_apart test : (forall h, length h = T -> 0 <= test h <= 1) ->
    exp (- revealed) / 2 <= expect without pi T test + expect with_decoy pi T (fun h => 1 - test h).
  Proof.
    intros range. set (c := exp (- revealed / 2)). assert (0 < c) by apply exp_pos.
    replace (exp (- revealed)) with (c * c) by (unfold c; rewrite <- exp_plus; f_equal; lra).
    assert (whole : expect without pi T (fun h => exp (total evidence h)) = 1).
    { rewrite <- (expect_const game_with_decoy T 1), change_of_measure. apply expect_ext. intros.
      lra. }
    rewrite change_of_measure, <- expect_add.
    apply Rle_trans with (expect without pi T (fun h =>
      c * c * (3 / 4 + revealed / 2) + c * c / 2 * total evidence h + - (c * c / 4) *
        exp (total evidence h))).
    - rewrite expect_add, (expect_linear _ _ _ _ game_without), expect_scale, whole,
        expected_evidence. lra.
    - apply (expect_le game_without). intros h _ full. specialize (range h full).
      pose proof (exp_above_tangent (- revealed / 2) (total evidence h / 2)) as tangent.
      fold c in tangent.
      set (root := exp (total evidence h / 2)) in *.
      replace (exp (total evidence h)) with (root * root)
        by (unfold root; rewrite <- exp_plus; f_equal; lra).
      apply Rle_trans with (c * root - c * c / 4 * (1 + root * root)); [nra|].
      pose proof (pow2_ge_0 (root - c / 2)). pose proof (pow2_ge_0 (1 - c * root / 2)).
      pose proof (pow2_ge_0 c). pose proof (pow2_ge_0 (c * root)).
      destruct (Rle_dec (root * root) 1); nra.
  Qed.
End Pair.
