(** The environment [simpson]: its gaps, and the averages that mislead pooling. *)
From Banditcheck Require Export BernoulliFacts Estimates.

Section Simpson.
  Variables K Z : nat.
  Hypothesis actions : (1 <= K)%nat.
  Hypothesis contexts : (1 <= Z)%nat.
  Local Set Default Proof Using "All".

  Lemma columns_are_not_empty :
    Z <> 1%nat -> 0 < (Z / 2)%nat /\ 0 < (Z - Z / 2)%nat /\ (Z / 2 <= Z)%nat.
  Proof.
    intros several. pose proof (Nat.div_mod Z 2). pose proof (Nat.mod_upper_bound Z 2).
    repeat split; try apply lt_0_INR; lia.
  Qed.

  Lemma simpson_marginal_nonneg a z : 0 <= simpson_marginal K Z a z.
  Proof.
    unfold simpson_marginal.
    destruct (Nat.eqb_spec Z 1) as [_ | (? & ? & _)%columns_are_not_empty]; [lra|].
    destruct (z <? _), (is_last K a); nonneg.
  Qed.

  (** The mean of a value that depends only on the column. *)
  Lemma simpson_by_column a x y : Z <> 1%nat ->
    sum_over Z (fun z => simpson_marginal K Z a z * if z <? Z / 2 then x else y)
    = if is_last K a then 2 / 3 * x + 1 / 3 * y else 1 / 3 * x + 2 / 3 * y.
  Proof.
    intros several. destruct (columns_are_not_empty several) as (? & ? & ?).
    unfold simpson_marginal. rewrite (proj2 (Nat.eqb_neq _ _) several).
    rewrite (sum_ext _ _ (fun z => if z <? Z / 2
                                   then (if is_last K a then 2 / 3 else 1 / 3) / (Z / 2)%nat * x
                                   else (if is_last K a then 1 / 3 else 2 / 3) / (Z - Z / 2)%nat *
                                     y))
      by (intros z _; now destruct (z <? _)).
    rewrite sum_two_parts by assumption. destruct (is_last K a); field; lra.
  Qed.

  Lemma simpson_is_environment : is_environment K Z (simpson K Z).
  Proof.
    apply bernoulli_is_environment; [assumption | |].
    - intros a _. split; [intros; apply simpson_marginal_nonneg|].
      destruct (Nat.eq_dec Z 1) as [-> | several]; [cbn; lra|].
      rewrite (sum_ext _ _ (fun z => simpson_marginal K Z a z * if z <? Z / 2 then 1 else 1))
        by (intros z _; destruct (z <? _); lra).
      rewrite simpson_by_column by assumption. destruct (is_last K a); lra.
    - intros a z. unfold simpson_reward. destruct (Z =? 1), (z <? Z / 2), (is_last K a); lra.
  Qed.

  Lemma simpson_mean_reward a : mean_reward (simpson K Z) a = if is_last K a then 3 / 5 else 2 / 5.
  Proof.
    unfold simpson. rewrite bernoulli_mean_reward.
    destruct (Nat.eq_dec Z 1) as [-> | several]; [cbn; lra|].
    unfold simpson_reward.
    rewrite (proj2 (Nat.eqb_neq _ _) several), simpson_by_column by assumption.
    destruct (is_last K a); lra.
  Qed.

  Lemma simpson_gap a : gap K (simpson K Z) a = (1 - indicator (is_last K a)) / 5.
  Proof.
    rewrite (gap_from_best K _ (K - 1)); intros; rewrite ?simpson_mean_reward, ?last_is_last;
      try destruct (is_last K _); cbn; lia || lra.
  Qed.

  Lemma simpson_marginal_is a z :
    (z < Z)%nat -> marginal (simpson K Z) a z = simpson_marginal K Z a z.
  Proof. intros inside%Nat.ltb_lt. unfold simpson. now rewrite bernoulli_marginal, inside. Qed.

  (** The first column looks no better than 2/5, and the second no worse than 3/5. *)
  Definition columns_mislead (T : nat) (h : history) : Prop :=
    forall z, (z < Z)%nat ->
      if z <? Z / 2 then average (saw z) h <= 2 / 5 + width (ln T) (saw z) h
      else 3 / 5 <= index (ln T) (saw z) h.

  Lemma columns_mostly_mislead {T pi} : is_game K Z T (simpson K Z) pi -> 3 <= T -> Z <> 1%nat ->
    mostly (simpson K Z) pi T (columns_mislead T) (Z * (1 / T)).
  Proof.
    intros game long several. apply (mostly_all game). intros z inside.
    assert (drift_is : forall p a,
      @drift (simpson K Z) (saw z) p a = simpson_marginal K Z a z * (simpson_reward K Z a z - p)).
    { intros p a. etransitivity; [apply (bernoulli_within Z _ _ a z (fun y => y - p))|].
      rewrite (proj2 (Nat.ltb_lt _ _) inside). lra. }
    unfold simpson_reward in drift_is. rewrite (proj2 (Nat.eqb_neq _ _) several) in drift_is.
    destruct (z <? Z / 2);
      [apply (average_is_mostly_not_high game long) | apply (average_is_mostly_not_low game long)];
      try lra; intros a _; rewrite drift_is; pose proof (simpson_marginal_nonneg a z);
      destruct (is_last K a); lra.
  Qed.
End Simpson.
