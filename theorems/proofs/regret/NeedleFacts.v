(** The environment [needle], with and without a decoy. *)
From Banditcheck Require Export TradeOffStatements BernoulliFacts.

Section Needle.
  Variables (K : nat) (delta : R).
  Hypothesis actions : (1 <= K)%nat.
  Hypothesis small : 0 < delta <= 1 / 4.
  Local Set Default Proof Using "All".

  Lemma needle_marginals_are_a_guess : is_guess K 2 (needle_marginal K).
  Proof.
    intros a _. unfold needle_marginal. split; [intros; nonneg | destruct (is_last K a); cbn; lra].
  Qed.

  Lemma bernoulli_is_like_needle Z m : (2 <= Z)%nat -> (forall a z, 0 <= m a z <= 1) ->
    is_like_needle K Z (bernoulli 2 (needle_marginal K) m).
  Proof.
    intros contexts range. split.
    - destruct (bernoulli_is_environment K 2 _ m actions needle_marginals_are_a_guess range)
        as [_ laws].
      split; [assumption|]. intros a inside. destruct (laws a inside) as [valid outcomes].
      split; [assumption|]. intros o [? ?]%outcomes. split; [lia | assumption].
    - intros a z. rewrite bernoulli_marginal. unfold needle_marginal.
      now destruct z as [|[|]], (is_last K a).
  Qed.

  Lemma needle_is_like_needle Z : (2 <= Z)%nat -> is_like_needle K Z (needle K delta).
  Proof.
    intros. apply bernoulli_is_like_needle; [assumption|]. intros _ z. destruct (z =? 0); lra.
  Qed.

  Lemma decoy_is_like_needle Z decoy :
    (2 <= Z)%nat -> is_like_needle K Z (needle_with_decoy K delta decoy).
  Proof.
    intros contexts. destruct (needle_is_like_needle Z contexts) as [[_ laws] marginals].
    destruct (bernoulli_is_like_needle Z (fun _ _ => 1 / 2 + 2 * delta)) as [[_ laws'] marginals'];
      [assumption | intros; lra |].
    unfold is_like_needle, is_environment, marginal, needle_with_decoy in *.
    split; [split; [assumption|]|]; intros a; destruct (a =? decoy); auto.
  Qed.

  Lemma needle_is_benign : benign K (needle K delta).
  Proof.
    intros f a b z _ _. unfold needle. rewrite !bernoulli_within, !bernoulli_marginal.
    destruct (z <? 2); lra.
  Qed.

  Lemma needle_mean_reward a :
    mean_reward (needle K delta) a = 1 / 2 + delta * indicator (is_last K a).
  Proof.
    unfold needle. rewrite bernoulli_mean_reward. unfold needle_marginal.
    destruct (is_last K a); cbn; lra.
  Qed.

  Lemma needle_gap a : gap K (needle K delta) a = delta * (1 - indicator (is_last K a)).
  Proof.
    rewrite (gap_from_best K _ (K - 1)); intros; rewrite ?needle_mean_reward, ?last_is_last;
      try destruct (is_last K _); cbn; lia || lra.
  Qed.

  Lemma decoy_mean_reward decoy a : mean_reward (needle_with_decoy K delta decoy) a
    = if a =? decoy then 1 / 2 + 2 * delta else 1 / 2 + delta * indicator (is_last K a).
  Proof.
    unfold mean_reward, needle_with_decoy. destruct (a =? decoy); [|apply needle_mean_reward].
    rewrite bernoulli_mean. unfold needle_marginal. destruct (is_last K a); cbn; lra.
  Qed.

  Lemma decoy_gap decoy a : (decoy < K)%nat -> gap K (needle_with_decoy K delta decoy) a
    = if a =? decoy then 0 else 2 * delta - delta * indicator (is_last K a).
  Proof.
    intros inside.
    rewrite (gap_from_best K _ decoy); intros; rewrite ?decoy_mean_reward, ?Nat.eqb_refl;
      try destruct (_ =? decoy); try destruct (is_last K _); cbn; lia || lra.
  Qed.
End Needle.
