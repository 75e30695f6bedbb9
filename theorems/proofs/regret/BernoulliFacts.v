(** Environments with Bernoulli rewards, and gaps where one action is best. *)
From Banditcheck Require Export Witnesses Means.

Lemma mean_app {X} (p q : law X) f : mean (p ++ q) f = mean p f + mean q f.
Proof. induction p as [|[]]; cbn; lra. Qed.

Lemma bernoulli_mean Z p m a f :
  mean (bernoulli Z p m a) f
  = sum_over Z (fun z => p a z * (m a z * f (Outcome z 1) + (1 - m a z) * f (Outcome z 0))).
Proof.
  unfold bernoulli. induction Z; [reflexivity|].
  rewrite seq_S, flat_map_app, mean_app, IHZ. cbn. lra.
Qed.

Lemma bernoulli_within Z p m a z f :
  mean (bernoulli Z p m a) (fun o => indicator (context_of o =? z) * f (reward_of o))
  = if z <? Z then p a z * (m a z * f 1 + (1 - m a z) * f 0) else 0.
Proof.
  rewrite bernoulli_mean, <- (sum_select Z z (fun z => p a z * (m a z * f 1 + (1 - m a z) * f 0))).
  apply sum_ext. intros y _. cbn. rewrite (Nat.eqb_sym z y). lra.
Qed.

Lemma bernoulli_marginal Z p m a z : marginal (bernoulli Z p m) a z = if z <? Z then p a z else 0.
Proof.
  unfold marginal.
  rewrite (mean_ext _ _ (fun o => indicator (context_of o =? z) * 1)) by (intros; lra).
  rewrite (bernoulli_within Z p m a z (fun _ => 1)). destruct (z <? Z); lra.
Qed.

Lemma bernoulli_mean_reward Z p m a :
  mean_reward (bernoulli Z p m) a = sum_over Z (fun z => p a z * m a z).
Proof. unfold mean_reward. rewrite bernoulli_mean. apply sum_ext. intros. cbn. lra. Qed.

Lemma bernoulli_is_environment K Z p m :
  (1 <= K)%nat -> is_guess K Z p -> (forall a z, 0 <= m a z <= 1) ->
    is_environment K Z (bernoulli Z p m).
Proof.
  intros some valid range. split; [assumption|]. intros a inside.
  destruct (valid a inside) as [nonneg whole].
  assert (entries : forall w o, In (w, o) (bernoulli Z p m a) ->
                                0 <= w /\ (context_of o < Z)%nat /\ 0 <= reward_of o <= 1).
  { intros w o (z & [_ small]%in_seq & entry)%in_flat_map.
    specialize (nonneg z small). specialize (range a z).
    destruct entry as [[= <- <-] | [[= <- <-] | []]]; cbn; repeat split; auto; nra. }
  split; [split|].
  - apply entries.
  - rewrite bernoulli_mean. etransitivity; [|exact whole]. apply sum_ext. intros. lra.
  - intros o (w & entry & _). now apply (entries w).
Qed.

Lemma gap_from_best K nu best a : (best < K)%nat -> 0 <= mean_reward nu best ->
  (forall b, mean_reward nu b <= mean_reward nu best) ->
  gap K nu a = mean_reward nu best - mean_reward nu a.
Proof. intros. unfold gap. f_equal. apply Rle_antisym; [apply max_le | apply le_max]; auto. Qed.

Lemma exact_guess_has_no_error K Z nu : guess_error K Z (marginal nu) nu = 0.
Proof.
  apply Rle_antisym; [|nonneg]. apply max_le; [lra|]. intros a _. unfold distance.
  rewrite (sum_ext _ _ (fun _ => 0)), sum_const; intros; [lra | split_Rabs; lra].
Qed.

Lemma last_is_last K : is_last K (K - 1) = true.
Proof. apply Nat.eqb_refl. Qed.

Lemma earlier_is_not_last K a : (a < K - 1)%nat -> is_last K a = false.
Proof. intros. apply Nat.eqb_neq. lia. Qed.
