(** Expectation over a run is linear, and monotone on the histories that can arise. *)
From Banditcheck Require Export Model LawFacts.

(** What every theorem assumes. *)
Record is_game (K Z T : nat) (nu : environment) (pi : policy) : Prop := {
  has_rounds : (1 <= T)%nat;
  has_environment : is_environment K Z nu;
  has_policy : is_policy K pi }.

Inductive reachable (nu : environment) (pi : policy) : history -> Prop :=
| at_start : reachable nu pi []
| one_more h a o :
  reachable nu pi h -> possible (pi h) a -> possible (nu a) o -> reachable nu pi (Round a o :: h).

Lemma reachable_past {nu pi} later h : reachable nu pi (later ++ h) -> reachable nu pi h.
Proof. induction later; cbn; [auto | inversion 1; auto]. Qed.

Lemma expect_ext nu pi n : forall f g, (forall h, f h = g h) -> expect nu pi n f = expect nu pi n g.
Proof.
  induction n; intros f g same; cbn; [auto|].
  apply IHn. intros h. do 2 (apply mean_ext; intros). apply same.
Qed.

Lemma expect_add nu pi n : forall f g,
  expect nu pi n (fun h => f h + g h) = expect nu pi n f + expect nu pi n g.
Proof.
  induction n; intros f g; cbn; [reflexivity|]. rewrite <- IHn. apply expect_ext. intros h.
  unfold step. rewrite <- mean_add. apply mean_ext. intros a. apply mean_add.
Qed.

Lemma expect_scale nu pi n c : forall f, expect nu pi n (fun h => c * f h) = c * expect nu pi n f.
Proof.
  induction n; intros f; cbn; [reflexivity|]. rewrite <- IHn. apply expect_ext. intros h.
  unfold step. rewrite <- mean_scale. apply mean_ext. intros a. apply mean_scale.
Qed.

Lemma expect_sum nu pi n m f :
  expect nu pi n (fun h => sum_over m (fun i => f i h)) =
    sum_over m (fun i => expect nu pi n (f i)).
Proof.
  induction m; cbn.
  - rewrite (expect_ext _ _ _ _ (fun _ => 0 * 0)), expect_scale; intros; lra.
  - now rewrite expect_add, IHm.
Qed.

(** A sum over the rounds, whose terms may look at the past. *)
Fixpoint along (u : history -> round -> R) (h : history) : R :=
  match h with [] => 0 | r :: past => u past r + along u past end.

Section Game.
  Context {K Z T nu pi} (game : is_game K Z T nu pi).
  Local Set Default Proof Using "game".

  Lemma some_action : (1 <= K)%nat.
  Proof. apply game. Qed.

  Lemma policy_law h : is_law (pi h).
  Proof. apply game. Qed.

  Lemma action_in_range h a : possible (pi h) a -> (a < K)%nat.
  Proof. apply game. Qed.

  Lemma action_law a : (a < K)%nat -> is_law (nu a).
  Proof. apply game. Qed.

  Lemma context_in_range a o : (a < K)%nat -> possible (nu a) o -> (context_of o < Z)%nat.
  Proof. intros inside. now apply game. Qed.

  Lemma reward_in_range a o : (a < K)%nat -> possible (nu a) o -> 0 <= reward_of o <= 1.
  Proof. intros inside. now apply game. Qed.

  Lemma rounds_in_range h r :
    reachable nu pi h -> In r h -> (action_of r < K)%nat /\ (context_of r < Z)%nat.
  Proof.
    induction 1; cbn; [tauto|]. intros [<- | ?]; cbn; eauto using action_in_range, context_in_range.
  Qed.

  Lemma step_const c h : step nu pi (fun _ => c) h = c.
  Proof.
    unfold step. rewrite (mean_eq _ _ (fun _ => c));
      eauto using mean_const, policy_law, action_law, action_in_range.
  Qed.

  Lemma expect_const n c : expect nu pi n (fun _ => c) = c.
  Proof. induction n; cbn; [reflexivity|]. now rewrite (expect_ext _ _ _ _ _ (step_const c)). Qed.

  Lemma expect_le n : forall f g,
    (forall h, reachable nu pi h -> length h = n -> f h <= g h) ->
    expect nu pi n f <= expect nu pi n g.
  Proof.
    induction n; intros f g below; cbn; [auto using at_start|].
    apply IHn. intros h reached <-. apply mean_le; [apply policy_law|]. intros a chosen.
    apply mean_le; [eauto using action_law, action_in_range|]. auto using one_more.
  Qed.

  Lemma expect_eq n f g :
    (forall h, reachable nu pi h -> length h = n -> f h = g h) ->
    expect nu pi n f = expect nu pi n g.
  Proof. intros same. apply Rle_antisym; apply expect_le; intros; rewrite same; auto; lra. Qed.

  Lemma supermartingale f n :
    (forall h a, (a < K)%nat -> mean (nu a) (fun o => f (Round a o :: h)) <= f h) ->
    expect nu pi n f <= f [].
  Proof.
    intros falls. induction n; cbn; [lra|]. eapply Rle_trans; [|exact IHn].
    apply expect_le. intros h _ _. apply mean_at_most; eauto using policy_law, action_in_range.
  Qed.

  (** Sums whose terms have the same mean, given the past and the action, have the same mean. *)
  Lemma expect_along u v n :
    (forall h a, (a < K)%nat ->
       mean (nu a) (fun o => u h (Round a o)) = mean (nu a) (fun o => v h (Round a o))) ->
    expect nu pi n (along u) = expect nu pi n (along v).
  Proof.
    intros same.
    assert (split : forall w h, step nu pi (along w) h
      = mean (pi h) (fun a => mean (nu a) (fun o => w h (Round a o))) + along w h).
    { intros w h. rewrite <- (step_const (along w h) h). unfold step. rewrite <- mean_add.
      apply mean_ext. intros a. apply mean_add. }
    induction n; cbn; [reflexivity|].
    rewrite !(expect_ext _ _ _ _ _ (split _)), !expect_add. f_equal; [|exact IHn].
    apply expect_ext. intros h. apply mean_eq; eauto using policy_law, action_in_range.
  Qed.

  (** A cost that is linear in another, action by action, is so over the whole run. *)
  Lemma expect_total_le (cost other : nat -> R) c k :
    (forall a, (a < K)%nat -> c + k * other a <= cost a) ->
    T * c + k * expect nu pi T (total (fun r => other (action_of r)))
    <= expect nu pi T (total (fun r => cost (action_of r))).
  Proof.
    intros below. rewrite <- (expect_const T (T * c)), <- expect_scale, <- expect_add.
    apply expect_le. intros h reached full. rewrite <- full. clear full.
    induction reached as [|h a o _ IH chosen _]; [cbn; lra|].
    cbn [length total action_of]. rewrite S_INR. specialize (below a (action_in_range _ _ chosen)).
    lra.
  Qed.
End Game.
