(** Finite sums and finite laws. *)
From Coq Require Export Arith Bool List Reals.
Export ListNotations.
Open Scope R_scope.

(** A count may stand where a real number is expected. *)
Coercion INR : nat >-> R.

Definition indicator (holds : bool) : R := if holds then 1 else 0.

(** f 0 + ... + f (n - 1). *)
Fixpoint sum_over (n : nat) (f : nat -> R) : R :=
  match n with O => 0 | S m => sum_over m f + f m end.

Fixpoint product_over (n : nat) (f : nat -> R) : R :=
  match n with O => 1 | S m => product_over m f * f m end.

(** The greatest of 0, f 0, ..., f (n - 1). *)
Fixpoint max_over (n : nat) (f : nat -> R) : R :=
  match n with O => 0 | S m => Rmax (max_over m f) (f m) end.

(** The least whole number that is at least x, for x >= 0. *)
Definition ceiling (x : R) : nat := Z.to_nat (1 - up (- x)).

(** A finite law lists weighted values. *)
Definition law (X : Type) := list (R * X).

Fixpoint mean {X} (p : law X) (f : X -> R) : R :=
  match p with [] => 0 | (weight, x) :: rest => weight * f x + mean rest f end.

Definition is_law {X} (p : law X) : Prop :=
  (forall weight x, In (weight, x) p -> 0 <= weight) /\ mean p (fun _ => 1) = 1.

Definition possible {X} (p : law X) (x : X) : Prop :=
  exists weight, In (weight, x) p /\ 0 < weight.
