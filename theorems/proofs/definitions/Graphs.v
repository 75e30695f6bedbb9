(** Separation in a directed graph. The tests compare it with reference/separation.cpp. *)
From Coq Require Export Arith Bool List.
Export ListNotations.

(** A graph lists the parents of each node. *)
Definition graph := nat -> list nat.

(** The nodes of any finite DAG can be numbered so that parents come first. *)
Definition is_dag (G : graph) : Prop := forall v p, In p (G v) -> p < v.

Definition without_edges_into (A : nat) (G : graph) : graph := fun v => if v =? A then [] else G v.

Definition without_edges_from (nodes : list nat) (G : graph) : graph :=
  fun v => filter (fun p => negb (existsb (Nat.eqb p) nodes)) (G v).

Inductive reaches (link : nat -> nat -> Prop) (from : list nat) : nat -> Prop :=
| starts v : In v from -> reaches link from v
| goes_on u v : reaches link from u -> link u v -> reaches link from v.

(** A node counts as its own ancestor. *)
Definition ancestor (G : graph) : list nat -> nat -> Prop := reaches (fun v p => In p (G v)).

Definition with_parents (G : graph) (v : nat) : list nat := v :: G v.

(** A step outside [given], in the moral graph of the ancestors of [nodes]. *)
Definition moral_step (G : graph) (nodes given : list nat) (u v : nat) : Prop :=
  ~ In v given /\ exists child,
    ancestor G nodes child /\ In u (with_parents G child) /\ In v (with_parents G child).

(** d-separation of three disjoint sets, as separation in the moral graph of their ancestors. *)
Definition d_separates (G : graph) (given first second : list nat) : Prop :=
  forall v, In v second -> ~ reaches (moral_step G (given ++ first ++ second) given) first v.

(** The action A, the context nodes Z and the reward Y. No node has two roles. *)
Definition are_roles (A : nat) (Z : list nat) (Y : nat) : Prop := A <> Y /\ ~ In A Z /\ ~ In Y Z.

Definition separated (G : graph) (A : nat) (Z : list nat) (Y : nat) : Prop :=
  d_separates G Z [A] [Y].

Definition separated_after_intervention (G : graph) (A : nat) : list nat -> nat -> Prop :=
  separated (without_edges_into A G) A.

Definition intercepts_directed_paths (G : graph) (A : nat) (Z : list nat) (Y : nat) : Prop :=
  ~ ancestor (without_edges_from Z G) [Y] A.

Definition meets_front_door (G : graph) (A : nat) (Z : list nat) (Y : nat) : Prop :=
  intercepts_directed_paths G A Z Y /\
  d_separates (without_edges_from [A] G) [] [A] Z /\
  d_separates (without_edges_from Z G) [A] Z [Y].
