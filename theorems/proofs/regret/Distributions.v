(** Weighted sums over contexts, and how a wrong guess moves them. *)
From Banditcheck Require Export Model LawFacts.

Lemma weighted_le Z g x y : is_distribution Z g -> (forall z, (z < Z)%nat -> x z <= y z) ->
  sum_over Z (fun z => g z * x z) <= sum_over Z (fun z => g z * y z).
Proof. intros [nonneg _] below. apply sum_le. auto using Rmult_le_compat_l. Qed.

Lemma distance_symmetric Z p q : distance Z p q = distance Z q p.
Proof. apply sum_ext. intros. apply Rabs_minus_sym. Qed.

Lemma distance_triangle Z p q r : distance Z p r <= distance Z p q + distance Z q r.
Proof. unfold distance. rewrite <- sum_add. apply sum_le. intros. split_Rabs; lra. Qed.

Lemma distance_le_largest K Z g g' a :
  (a < K)%nat -> distance Z (g a) (g' a) <= largest_distance K Z g g'.
Proof. apply (le_max K (fun a => distance Z (g a) (g' a))). Qed.

Lemma reweighting_any Z g p x top : (forall z, (z < Z)%nat -> 0 <= x z <= top) ->
  sum_over Z (fun z => g z * x z) <= sum_over Z (fun z => p z * x z) + top * distance Z g p.
Proof.
  intros range. unfold distance. rewrite <- sum_scale, <- sum_add. apply sum_le.
  intros z inside. specialize (range z inside). split_Rabs; nra.
Qed.

(** Between distributions the error is halved, since what one context gains another loses. *)
Lemma reweighting Z g p x top :
  is_distribution Z g -> is_distribution Z p -> (forall z, (z < Z)%nat -> 0 <= x z <= top) ->
  sum_over Z (fun z => g z * x z) <= sum_over Z (fun z => p z * x z) + top / 2 * distance Z g p.
Proof.
  intros [_ g_whole] [_ p_whole] range.
  apply Rle_trans
    with (sum_over Z (fun z => p z * x z + top / 2 * (Rabs (g z - p z) + (g z - p z)))).
  - apply sum_le. intros z inside. specialize (range z inside). split_Rabs; nra.
  - rewrite sum_add, sum_scale, sum_add, (sum_sub Z g p), g_whole, p_whole. unfold distance. lra.
Qed.

(** The distance is twice the excess on the contexts where p is above q. *)
Lemma distance_as_excess Z p q above :
  is_distribution Z p -> is_distribution Z q ->
  (forall z, (z < Z)%nat -> above z = if Rle_dec (q z) (p z) then true else false) ->
  distance Z p q = 2 * (sum_over Z (fun z => p z * indicator (above z))
                        - sum_over Z (fun z => q z * indicator (above z))).
Proof.
  intros [_ p_whole] [_ q_whole] meaning.
  transitivity (sum_over Z (fun z =>
    2 * (p z * indicator (above z) - q z * indicator (above z)) - (p z - q z))).
  - apply sum_ext. intros z inside. rewrite meaning by assumption.
    destruct (Rle_dec _ _); cbn; split_Rabs; lra.
  - rewrite sum_sub, sum_scale, (sum_sub Z p q), p_whole, q_whole, sum_sub. lra.
Qed.
