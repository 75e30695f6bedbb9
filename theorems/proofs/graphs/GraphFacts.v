(** Edges and ancestors. *)
From Banditcheck Require Export Graphs.
From Coq Require Export Lia.

Lemma member_spec v nodes : existsb (Nat.eqb v) nodes = true <-> In v nodes.
Proof.
  rewrite existsb_exists. split; [now intros (u & ? & ->%Nat.eqb_eq) | eauto using Nat.eqb_refl].
Qed.

Lemma stranger_spec v nodes : negb (existsb (Nat.eqb v) nodes) = true <-> ~ In v nodes.
Proof. now rewrite negb_true_iff, <- not_true_iff_false, member_spec. Qed.

Lemma parent_without_edges_from G nodes v p :
  In p (without_edges_from nodes G v) <-> In p (G v) /\ ~ In p nodes.
Proof. unfold without_edges_from. now rewrite filter_In, stranger_spec. Qed.

Lemma parent_without_edges_into G A v p : In p (without_edges_into A G v) <-> In p (G v) /\ v <> A.
Proof. unfold without_edges_into. destruct (Nat.eqb_spec v A); cbn; tauto. Qed.

Lemma family_of_ancestor G nodes child v :
  ancestor G nodes child -> In v (with_parents G child) -> ancestor G nodes v.
Proof. intros above [<- | parent]; [assumption | exact (goes_on _ _ _ _ above parent)]. Qed.

Lemma in_three (v : nat) first second third :
  In v (first ++ second ++ third) <-> In v first \/ In v second \/ In v third.
Proof. now rewrite !in_app_iff. Qed.
