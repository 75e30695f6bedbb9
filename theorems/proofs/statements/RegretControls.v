(** Evidence that the theorems about regret are not empty: their hypotheses can be met, and each
    turns false once one of them is dropped. *)
From Banditcheck Require Export RegretStatements TradeOffStatements.

(** Some policy follows each rule, with ties going to the lowest action. *)
Definition every_rule_has_a_policy : Prop :=
  forall K Z T level g legal, (1 <= K)%nat ->
    In legal [ucb K T; tuned_c_ucb K Z level g; hac_ucb K Z T g] ->
    exists pi, follows K T (lowest legal) pi /\ follows K T legal pi.

(** What Theorems 4.1, 4.3 and 4.7 assume of the environment, all together. *)
Definition is_easy_case (K Z T : nat) (nu : environment) (g : guess) : Prop :=
  (1 <= T)%nat /\ long_horizon K T /\ is_environment K Z nu /\ benign K nu /\ is_guess K Z g /\
  guess_error K Z g nu <= slack K Z T.

(** Each control is false, so some case meets its hypotheses. These four claim an upper bound for
    every policy. *)
Definition bounds_any_policy (bound : R -> R -> R -> R -> R) : Prop :=
  forall K Z T nu g pi, is_easy_case K Z T nu g -> is_policy K pi ->
    regret K T nu pi <= bound K Z T (guess_error K Z g nu).

Definition any_policy_meets_ucb_bound : Prop := bounds_any_policy (fun K _ T _ => ucb_bound K T).
Definition any_policy_meets_c_ucb_bound : Prop := bounds_any_policy (fun _ => c_ucb_bound).
Definition any_policy_meets_worst_case_bound : Prop :=
  bounds_any_policy (fun K Z T _ => worst_case_bound K Z T).
Definition any_policy_meets_benign_bound : Prop := bounds_any_policy benign_bound.

Definition any_policy_recovers : Prop :=
  forall K T pi, (2 <= K)%nat -> (1 <= T)%nat -> slack K 2 T <= small_slack -> is_policy K pi ->
    regret K T (simpson K 2) pi <= recovery_bound K T.

Definition any_policy_is_linear : Prop :=
  exists first_horizon : R, forall (T : nat) pi,
    first_horizon <= T -> is_policy 2 pi -> linear_bound T <= regret 2 T (simpson 2 2) pi.

(** Theorem 6.2's sum, for a player who peeks at the environment and picks a policy to suit it. *)
Definition peeking_does_not_help : Prop :=
  forall K T delta decoy pi pi',
    (1 <= T)%nat -> is_needle_pair K delta decoy -> is_policy K pi -> is_policy K pi' ->
    least_regret_sum T delta (expected_pulls T (needle K delta) pi decoy)
    <= regret K T (needle K delta) pi + regret K T (needle_with_decoy K delta decoy) pi'.
