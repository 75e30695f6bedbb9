(** The mean under a finite law is linear and monotone. *)
From Banditcheck Require Export RealFacts.

Section Means.
  Context {X : Type} (p : law X).

  Lemma mean_add f g : mean p (fun x => f x + g x) = mean p f + mean p g.
  Proof. induction p as [|[]]; cbn; lra. Qed.

  Lemma mean_sub f g : mean p (fun x => f x - g x) = mean p f - mean p g.
  Proof. induction p as [|[]]; cbn; lra. Qed.

  Lemma mean_scale c f : mean p (fun x => c * f x) = c * mean p f.
  Proof. induction p as [|[]]; cbn; lra. Qed.

  Lemma mean_scale_right c f : mean p (fun x => f x * c) = mean p f * c.
  Proof. induction p as [|[]]; cbn; lra. Qed.

  Lemma mean_ext f g : (forall x, f x = g x) -> mean p f = mean p g.
  Proof. intros same. induction p as [|[]]; cbn; [|rewrite same]; lra. Qed.

  Lemma mean_sum n f :
    mean p (fun x => sum_over n (f x)) = sum_over n (fun i => mean p (fun x => f x i)).
  Proof.
    induction p as [|[]]; cbn; [rewrite sum_const | rewrite sum_add, sum_scale]; lra.
  Qed.

  Lemma mean_const c : is_law p -> mean p (fun _ => c) = c.
  Proof.
    intros [_ whole]. rewrite (mean_ext _ (fun _ => c * 1)), mean_scale, whole; intros; lra.
  Qed.

  Lemma mean_le f g : is_law p -> (forall x, possible p x -> f x <= g x) -> mean p f <= mean p g.
  Proof.
    intros [weights _]. unfold possible. induction p as [|[w x] rest IH]; cbn; intros below; [lra|].
    apply Rplus_le_compat.
    - destruct (weights w x (or_introl eq_refl)) as [positive | <-]; [|lra].
      apply Rmult_le_compat_l; [lra | eauto].
    - apply IH; [intros; eapply weights; right; eassumption|]. intros y (v & ? & ?). eauto.
  Qed.

  Lemma mean_eq f g : is_law p -> (forall x, possible p x -> f x = g x) -> mean p f = mean p g.
  Proof.
    intros valid same. apply Rle_antisym; apply mean_le; auto; intros; rewrite same; auto; lra.
  Qed.

  Lemma mean_at_most f c : is_law p -> (forall x, possible p x -> f x <= c) -> mean p f <= c.
  Proof. intros valid below. rewrite <- (mean_const c valid). now apply mean_le. Qed.

  Lemma mean_at_least f c : is_law p -> (forall x, possible p x -> c <= f x) -> c <= mean p f.
  Proof. intros valid above. rewrite <- (mean_const c valid) at 1. now apply mean_le. Qed.
End Means.
