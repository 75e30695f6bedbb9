(** Laws on a graph, and interventions. The tests compare them with reference/causal_model.cpp. *)
From Banditcheck Require Export Graphs Sums.

(** A state for every node. *)
Definition assignment := nat -> nat.

Definition assign (x : assignment) (v state : nat) : assignment :=
  fun u => if u =? v then state else x u.

(** [kernel v x] is the chance of v's state in x, given those of its parents. *)
Record model := Model { size : nat; states : nat -> nat; kernel : nat -> assignment -> R }.

Definition reads_only (nodes : nat -> Prop) (f : assignment -> R) : Prop :=
  forall x x', (forall u, nodes u -> x u = x' u) -> f x = f x'.

Definition is_model_on (G : graph) (M : model) : Prop :=
  forall v, (v < size M)%nat ->
    reads_only (fun u => In u (with_parents G v)) (kernel M v) /\
    forall x,
      0 <= kernel M v x /\ sum_over (states M v) (fun state => kernel M v (assign x v state)) = 1.

(** The sum of f over every way to give states to the first n nodes. *)
Fixpoint sum_assignments (states : nat -> nat) (n : nat) (f : assignment -> R) : R :=
  match n with
  | O => f (fun _ => O)
  | S v =>
      sum_assignments states v (fun x => sum_over (states v) (fun state => f (assign x v state)))
  end.

(** The chance that [nodes] have the states that [wanted] gives them. *)
Definition chance (M : model) (nodes : list nat) (wanted : assignment) : R :=
  sum_assignments (states M) (size M) (fun x =>
    indicator (forallb (fun v => x v =? wanted v) nodes) *
      product_over (size M) (fun v => kernel M v x)).

(** The hard intervention that sets A to a state. *)
Definition intervene (M : model) (A state : nat) : model :=
  Model (size M) (states M) (fun v x => if v =? A then indicator (state =? x A) else kernel M v x).

(** The actions, each as the model that it brings about. *)
Definition hard_intervention (M : model) (A : nat) (acted : model) : Prop :=
  exists state, (state < states M A)%nat /\ acted = intervene M A state.

Definition intervention_or_nothing (M : model) (A : nat) (acted : model) : Prop :=
  hard_intervention M A acted \/ acted = M.

(** Every action gives Y the same law, given Z. The equation is cross-multiplied. *)
Definition benign_under (action : model -> Prop) (Z : list nat) (Y : nat) : Prop :=
  forall one other wanted, action one -> action other ->
    chance one (Y :: Z) wanted * chance other Z wanted =
      chance other (Y :: Z) wanted * chance one Z wanted.
