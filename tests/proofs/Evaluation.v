(** Tactics that work the definitions out on a concrete case. T stays a name, since a [nat] of
    10^14 would not fit in memory. *)
From Interval Require Export Tactic.
From Banditcheck Require Export Policies Bounds RealFacts.

Definition is_near (x y : R) : Prop := Rabs (x - y) <= 1e-12 * (1 + Rabs y).

Lemma max_as_formula x y : Rmax x y = (x + y + Rabs (x - y)) / 2.
Proof. unfold Rmax. destruct (Rle_dec x y); split_Rabs; lra. Qed.

Lemma quota_is x n : IZR n - 1 < x <= IZR n -> ceiling x = Z.to_nat n.
Proof.
  intros. unfold ceiling.
  rewrite <- (tech_up (- x) (1 - n)); [f_equal; lia | |]; rewrite minus_IZR; lra.
Qed.

Ltac to_formula :=
  cbv - [Rplus Rminus Rmult Rdiv Ropp Rinv Rabs Rmax Rle Rlt IZR Q2R sqrt ln exp pow].
Ltac bound_it := interval with (i_prec 80).

Ltac evaluate := to_formula; rewrite ?max_as_formula; bound_it.

Ltac evaluate_at horizon :=
  unfold lower_margin, upper_margin, keep_margin, disagreement, slack; rewrite horizon; evaluate.

Ltac check_quotas horizon :=
  unfold second_quota, first_quota; rewrite horizon;
  split; [|apply f_equal2]; apply quota_is; to_formula; split; bound_it.
