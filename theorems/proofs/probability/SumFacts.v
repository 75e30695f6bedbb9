(** Finite sums are linear and monotone. *)
From Banditcheck Require Export Sums.
From Coq Require Export Lia Lra Psatz.

Lemma indicator_range b : 0 <= indicator b <= 1.
Proof. destruct b; cbn; lra. Qed.

Lemma sum_le n f g : (forall i, (i < n)%nat -> f i <= g i) -> sum_over n f <= sum_over n g.
Proof. induction n; intros below; cbn; [lra | apply Rplus_le_compat; auto]. Qed.

Lemma sum_ext n f g : (forall i, (i < n)%nat -> f i = g i) -> sum_over n f = sum_over n g.
Proof. induction n; intros same; cbn; [lra | f_equal; auto]. Qed.

Lemma sum_add n f g : sum_over n (fun i => f i + g i) = sum_over n f + sum_over n g.
Proof. induction n; cbn; lra. Qed.

Lemma sum_sub n f g : sum_over n (fun i => f i - g i) = sum_over n f - sum_over n g.
Proof. induction n; cbn; lra. Qed.

Lemma sum_scale n c f : sum_over n (fun i => c * f i) = c * sum_over n f.
Proof. induction n; cbn; lra. Qed.

Lemma sum_scale_right n c f : sum_over n (fun i => f i * c) = sum_over n f * c.
Proof. induction n; cbn; lra. Qed.

Lemma sum_const n c : sum_over n (fun _ => c) = n * c.
Proof. induction n; [cbn | rewrite S_INR; cbn [sum_over]]; lra. Qed.

Lemma sum_nonneg n f : (forall i, (i < n)%nat -> 0 <= f i) -> 0 <= sum_over n f.
Proof. intros nonneg. apply sum_le in nonneg. rewrite sum_const in nonneg. lra. Qed.

Lemma sum_swap n m f :
  sum_over n (fun i => sum_over m (f i)) = sum_over m (fun j => sum_over n (fun i => f i j)).
Proof. induction n; cbn; [rewrite sum_const | rewrite sum_add]; lra. Qed.

Lemma sum_select n k f :
  sum_over n (fun i => indicator (k =? i) * f i) = if k <? n then f k else 0.
Proof.
  induction n; [reflexivity|]. cbn [sum_over]. rewrite IHn.
  destruct (Nat.ltb_spec k n), (Nat.ltb_spec k (S n)), (Nat.eqb_spec k n); subst; cbn; lia || lra.
Qed.

Lemma sum_pick n k f : (k < n)%nat -> sum_over n (fun i => indicator (k =? i) * f i) = f k.
Proof. intros inside. rewrite sum_select. destruct (Nat.ltb_spec k n); [reflexivity | lia]. Qed.

Lemma sum_indicator n k : (k < n)%nat -> sum_over n (fun i => indicator (k =? i)) = 1.
Proof.
  intros inside. rewrite <- (sum_pick n k (fun _ => 1) inside). apply sum_ext. intros. lra.
Qed.

Lemma term_le_sum n f k :
  (forall i, (i < n)%nat -> 0 <= f i) -> (k < n)%nat -> f k <= sum_over n f.
Proof.
  intros nonneg inside. rewrite <- (sum_pick n k f inside). apply sum_le. intros i small.
  specialize (nonneg i small). destruct (k =? i); cbn; lra.
Qed.

Lemma sum_two_parts n m x y :
  (m <= n)%nat -> sum_over n (fun i => if i <? m then x else y) = m * x + (n - m)%nat * y.
Proof.
  induction 1 as [|n above IH].
  - rewrite Nat.sub_diag, (sum_ext _ _ (fun _ => x)), sum_const; [cbn; lra|].
    intros i small. destruct (Nat.ltb_spec i m); [reflexivity | lia].
  - cbn [sum_over]. rewrite IH, !minus_INR, S_INR by lia. destruct (Nat.ltb_spec n m); lia || lra.
Qed.

Lemma max_nonneg n f : 0 <= max_over n f.
Proof. induction n; cbn; [lra | eapply Rle_trans; [eassumption | apply Rmax_l]]. Qed.

Lemma le_max n f i : (i < n)%nat -> f i <= max_over n f.
Proof.
  induction 1; cbn; [apply Rmax_r | eapply Rle_trans; [eassumption | apply Rmax_l]].
Qed.

Lemma max_le n f c : 0 <= c -> (forall i, (i < n)%nat -> f i <= c) -> max_over n f <= c.
Proof. intros nonneg. induction n; intros below; cbn; [lra | apply Rmax_lub; auto]. Qed.

Lemma ceiling_range x : 0 <= x -> x <= ceiling x < x + 1.
Proof.
  intros nonneg. destruct (archimed (- x)). unfold ceiling.
  rewrite INR_IZR_INZ, Z2Nat.id by (apply le_IZR; rewrite minus_IZR; lra).
  rewrite minus_IZR. lra.
Qed.
