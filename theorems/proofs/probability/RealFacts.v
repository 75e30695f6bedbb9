(** Roots, exponentials and logarithms. *)
From Banditcheck Require Export SumFacts.

(** Turns an inequality of counts into one of reals. *)
Lemma real_le {m n : nat} : (m <= n)%nat -> m <= n.
Proof. apply le_INR. Qed.

Lemma sqrt_at_most x y : 0 <= y -> x <= y * y -> sqrt x <= y.
Proof. intros nonneg below. rewrite <- (sqrt_square y nonneg). now apply sqrt_le_1_alt. Qed.

Lemma sqrt_at_least x y : 0 <= y -> y * y <= x -> y <= sqrt x.
Proof. intros nonneg above. rewrite <- (sqrt_square y nonneg). now apply sqrt_le_1_alt. Qed.

Lemma am_gm x y w : 0 <= x -> 0 <= y -> w * w <= x * y -> 2 * w <= x + y.
Proof. intros. pose proof (Rle_0_sqr (x - y)). unfold Rsqr in *. nra. Qed.

Lemma div_at_most x y d : 0 < d -> x <= y * d -> x / d <= y.
Proof. intros. apply Rmult_le_reg_r with d; [assumption|]. now field_simplify; lra. Qed.

Lemma div_at_least x y d : 0 < d -> y * d <= x -> y <= x / d.
Proof. intros. apply Rmult_le_reg_r with d; [assumption|]. now field_simplify; lra. Qed.

Lemma exp_le x y : x <= y -> exp x <= exp y.
Proof. intros [less | ->]; [left; now apply exp_increasing | lra]. Qed.

Lemma ln_le x y : 0 < x -> x <= y -> ln x <= ln y.
Proof. intros positive [less | ->]; [left; now apply ln_increasing | lra]. Qed.

Lemma exp_above_tangent c x : exp c * (1 + x - c) <= exp x.
Proof.
  replace x with (c + (x - c)) at 2 by lra. rewrite exp_plus.
  pose proof (exp_ineq1_le (x - c)). pose proof (exp_pos c). nra.
Qed.

Lemma exp_convex v x y : 0 <= v <= 1 -> exp (v * x + (1 - v) * y) <= v * exp x + (1 - v) * exp y.
Proof.
  intros range. set (c := v * x + (1 - v) * y).
  pose proof (exp_above_tangent c x). pose proof (exp_above_tangent c y).
  replace (exp c) with (v * (exp c * (1 + x - c)) + (1 - v) * (exp c * (1 + y - c)))
    by (unfold c; ring).
  apply Rplus_le_compat; apply Rmult_le_compat_l; lra.
Qed.

Lemma ln_below_tangent x : 0 < x -> ln x <= x - 1.
Proof. intros positive. pose proof (exp_ineq1_le (ln x)). rewrite exp_ln in *; lra. Qed.

Lemma ln_nonneg x : 1 <= x -> 0 <= ln x.
Proof. intros. rewrite <- ln_1. apply ln_le; lra. Qed.

Lemma ln_at_least_one x : 3 <= x -> 1 <= ln x.
Proof. intros. rewrite <- (ln_exp 1). pose proof exp_le_3. apply ln_le; [apply exp_pos | lra]. Qed.

Lemma root_of_ln_at_least_one x : 3 <= x -> 1 <= sqrt (ln x).
Proof. intros large. apply ln_at_least_one in large. apply sqrt_at_least; lra. Qed.

Lemma fourth_root x : 0 < x ->
  let q := Rpower x (1 / 4) in 0 < q /\ sqrt x = q * q /\ Rpower x (3 / 4) = q ^ 3 /\ x = q ^ 4.
Proof.
  intros positive q. split; [apply exp_pos|]. cbn [pow]. rewrite !Rmult_1_r. unfold q.
  rewrite <- !Rpower_plus, <- Rpower_sqrt by assumption.
  repeat split; [| | rewrite <- (Rpower_1 x) at 1 by assumption]; f_equal; lra.
Qed.

(** Shows that a sum or product of plainly non-negative terms is non-negative. *)
Ltac nonneg :=
  repeat first [ assumption | apply sqrt_pos | apply pos_INR | apply Rabs_pos | apply max_nonneg
               | apply indicator_range | left; apply exp_pos | lra
               | apply Rplus_le_le_0_compat | apply Rmult_le_pos
               | left; apply Rinv_0_lt_compat; lra ].
