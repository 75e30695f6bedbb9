(** The environments that theorems name. The tests compare them with witnesses.cpp. *)
From Banditcheck Require Export Model.

(** Action a gives context z with chance [p a z], and then pays 1 with chance [m a z]. *)
Definition bernoulli (Z : nat) (p m : nat -> nat -> R) : environment := fun a =>
  flat_map (fun z => [(p a z * m a z, Outcome z 1); (p a z * (1 - m a z), Outcome z 0)]) (seq 0 Z).

Definition is_last (K a : nat) : bool := a =? K - 1.

(** The last action is best by 1/5, but pooling ranks it worst. The first half of the contexts
    share one column of the table, and the rest share the other. *)
Definition simpson_marginal (K Z a z : nat) : R :=
  if Z =? 1 then 1
  else if z <? Z / 2 then (if is_last K a then 2 / 3 else 1 / 3) / (Z / 2)%nat
  else (if is_last K a then 1 / 3 else 2 / 3) / (Z - Z / 2)%nat.

Definition simpson_reward (K Z a z : nat) : R :=
  if Z =? 1 then (if is_last K a then 3 / 5 else 2 / 5)
  else if z <? Z / 2 then (if is_last K a then 2 / 5 else 0)
  else (if is_last K a then 1 else 3 / 5).

Definition simpson (K Z : nat) : environment :=
  bernoulli Z (simpson_marginal K Z) (simpson_reward K Z).

(** The last action gives context 0 and is better by delta. The others give context 1. *)
Definition needle_marginal (K a z : nat) : R := indicator (z =? if is_last K a then 0 else 1).

Definition needle (K : nat) (delta : R) : environment :=
  bernoulli 2 (needle_marginal K) (fun _ z => if z =? 0 then 1 / 2 + delta else 1 / 2).

(** The same, except that the decoy is better still. *)
Definition needle_with_decoy (K : nat) (delta : R) (decoy : nat) : environment := fun a =>
  if a =? decoy then bernoulli 2 (needle_marginal K) (fun _ _ => 1 / 2 + 2 * delta) a
  else needle K delta a.
