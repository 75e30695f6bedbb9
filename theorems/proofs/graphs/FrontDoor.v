(** Theorem 3.5. Whatever A is joined to in the cut graph, Z is joined to in the graph of the
    criterion's last condition. That condition says that Y is not among them. *)
From Banditcheck Require Export GraphStatements GraphFacts.

Section FrontDoor.
  Variables (G : graph) (A : nat) (Z : list nat) (Y : nat).
  Hypothesis roles : are_roles A Z Y.
  Hypothesis intercepts : intercepts_directed_paths G A Z Y.

  Let cut := without_edges_into A G.
  Let blocked := without_edges_from Z G.
  Let joined_to_context := reaches (moral_step blocked ([A] ++ Z ++ [Y]) [A]) Z.

  Lemma family_stays child v :
    In v (with_parents cut child) -> ~ In v Z -> In v (with_parents blocked child).
  Proof.
    intros [<- | [parent _]%parent_without_edges_into] outside; [now left | right].
    now apply parent_without_edges_from.
  Qed.

  Lemma ancestor_stays v : ancestor cut (Z ++ [A] ++ [Y]) v -> ancestor blocked ([A] ++ Z ++ [Y]) v.
  Proof.
    induction 1 as [v role | child v _ IH parent]; [apply starts; rewrite in_three in *; tauto|].
    destruct (in_dec Nat.eq_dec v Z); [apply starts, in_three; tauto|].
    apply (family_of_ancestor _ _ child); [assumption|].
    apply family_stays; [now right | assumption].
  Qed.

  Lemma joined_through_family child u v :
    ancestor cut (Z ++ [A] ++ [Y]) child -> joined_to_context u ->
    In u (with_parents blocked child) -> In v (with_parents blocked child) -> v <> A ->
      joined_to_context v.
  Proof.
    intros above%ancestor_stays joined ? ? other. apply (goes_on _ _ _ _ joined).
    split; [cbn; intuition | eauto].
  Qed.

  Lemma ancestor_leads_to_reward_or_context v :
    ancestor cut (Z ++ [A] ++ [Y]) v -> v <> A -> ancestor blocked [Y] v \/ joined_to_context v.
  Proof.
    induction 1 as [v role | child v above IH parent]; intros other.
    - apply in_three in role as [? | [[-> | []] | ?]]; [right | easy | left]; now apply starts.
    - destruct (in_dec Nat.eq_dec v Z); [right; now apply starts|].
      assert (In v (with_parents blocked child)) by (apply family_stays; [now right | assumption]).
      apply parent_without_edges_into in parent as [_ [? | ?]%IH]; [left | right].
      + now apply (family_of_ancestor _ _ child).
      + apply (joined_through_family child child); auto. now left.
  Qed.

  Lemma joined_to_action v : reaches (moral_step cut (Z ++ [A] ++ [Y]) Z) [A] v ->
    ~ In v Z /\ (v <> A -> joined_to_context v).
  Proof.
    induction 1 as [v [<- | []] | u v _ [u_outside IH] (outside & child & above & has_u & has_v)].
    { split; [apply roles | easy]. }
    split; [assumption|]. intros other.
    pose proof (family_stays _ _ has_u u_outside). pose proof (family_stays _ _ has_v outside).
    destruct (Nat.eq_dec u A) as [-> | joined%IH]; [|now apply (joined_through_family child u)].
    assert (child <> A)
      by (intros ->; destruct has_v as [| ?%parent_without_edges_into]; intuition).
    destruct (ancestor_leads_to_reward_or_context child above); [assumption | |].
    - destruct intercepts. now apply (family_of_ancestor _ _ child).
    - apply (joined_through_family child child); auto. now left.
  Qed.
End FrontDoor.

Theorem sharper_front_door_holds : sharper_front_door.
Proof.
  intros G A Z Y roles intercepts blocks v [<- | []] joined. apply (blocks Y); [now left|].
  apply (joined_to_action G A Z Y roles intercepts Y joined). destruct roles. auto.
Qed.

Theorem front_door_implies_separation_holds : front_door_implies_separation.
Proof. intros G A Z Y roles (? & _ & ?). now apply sharper_front_door_holds. Qed.
