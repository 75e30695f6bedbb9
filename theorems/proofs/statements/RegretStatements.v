(** The theorems of section 4. Each "sharper" form is ours, and the stated one follows from it. *)
From Banditcheck Require Export Policies Witnesses Bounds.

(** Theorem 4.1. In any environment, UCB's regret is within about sqrt(KT). *)
Definition ucb_regret_is_root_kt : Prop :=
  forall K Z T nu pi,
    (1 <= T)%nat -> is_environment K Z nu -> follows K T (ucb K T) pi ->
    regret K T nu pi <= ucb_bound K T.

(** Theorem 4.3. In a benign environment, C-UCB's regret is within about sqrt(ZT), plus a part of
    T that grows with the error of its guess. *)
Definition c_ucb_regret_is_root_zt_when_benign : Prop :=
  forall K Z T nu g pi,
    (1 <= T)%nat -> is_environment K Z nu -> benign K nu -> is_guess K Z g ->
    follows K T (c_ucb K Z T g) pi ->
    regret K T nu pi <= c_ucb_bound Z T (guess_error K Z g nu).

(** Ours: one term less, half the price for the guess, and only the means need agree. *)
Definition sharper_c_ucb_regret : Prop :=
  forall K Z T nu g pi,
    (1 <= T)%nat -> is_environment K Z nu -> means_agree K nu -> is_guess K Z g ->
    follows K T (c_ucb K Z T g) pi ->
    regret K T nu pi <= sharper_c_ucb_bound Z T (guess_error K Z g nu).

(** The level of C-UCB's widths never passes scale * ln T. That covers every clock. *)
Definition level_within (T : nat) (scale : R) (level : history -> R) : Prop :=
  forall h, (length h < T)%nat -> level h <= scale * ln T.

(** Theorem 4.5. However its widths are scaled, and even with an exact guess, C-UCB's regret on
    [simpson] is linear from some horizon on. With one context all its indices tie, so there the
    theorem needs ties to go to the lowest action. *)
Definition c_ucb_regret_can_be_linear : Prop :=
  forall K Z scale, (2 <= K)%nat -> (1 <= Z)%nat -> 0 <= scale ->
  exists first_horizon : R, forall (T : nat) level pi,
    let legal := tuned_c_ucb K Z level (marginal (simpson K Z)) in
    first_horizon <= T -> level_within T scale level ->
    follows K T (if Z =? 1 then lowest legal else legal) pi ->
    linear_bound T <= regret K T (simpson K Z) pi.

(** Ours: it loses nearly 1/5 in every round, the most that any policy can. *)
Definition sharper_linear_regret : Prop :=
  forall K Z T scale level pi,
    (2 <= K)%nat -> (2 <= Z)%nat -> (3 <= T)%nat -> 0 <= scale -> level_within T scale level ->
    follows K T (tuned_c_ucb K Z level (marginal (simpson K Z))) pi ->
    sharper_linear_bound Z T scale <= regret K T (simpson K Z) pi.

(** Theorem 4.7a. In any environment and with any guess, HAC-UCB's regret is
    within about T^(3/4). *)
Definition hac_ucb_regret_is_always_sublinear : Prop :=
  forall (K Z T : nat) nu g pi,
    long_horizon K T -> is_environment K Z nu -> follows K T (hac_ucb K Z T g) pi ->
    regret K T nu pi <= worst_case_bound K Z T.

(** Ours: a smaller bound, at every horizon. *)
Definition sharper_worst_case_regret : Prop :=
  forall K Z T nu g pi,
    (1 <= T)%nat -> is_environment K Z nu -> follows K T (hac_ucb K Z T g) pi ->
    regret K T nu pi <= sharper_worst_case_bound K Z T.

(** Theorem 4.7b. In a benign environment, and with a guess within the slack, HAC-UCB does about as
    well as C-UCB. The rate is the paper's, and the constants are ours. *)
Definition hac_ucb_regret_is_root_zt_when_benign : Prop :=
  forall (K Z T : nat) nu g pi,
    long_horizon K T -> is_environment K Z nu -> benign K nu -> is_guess K Z g ->
    guess_error K Z g nu <= slack K Z T -> follows K T (hac_ucb K Z T g) pi ->
    regret K T nu pi <= benign_bound K Z T (guess_error K Z g nu).

(** Ours: the same at every horizon, and only the means need agree. *)
Definition sharper_benign_regret : Prop :=
  forall K Z T nu g pi,
    (1 <= T)%nat -> is_environment K Z nu -> means_agree K nu -> is_guess K Z g ->
    guess_error K Z g nu <= slack K Z T -> follows K T (hac_ucb K Z T g) pi ->
    regret K T nu pi <= benign_bound K Z T (guess_error K Z g nu).

(** Theorem 4.8. On [simpson], where C-UCB is linear, HAC-UCB does about as well as UCB once the
    slack is small. The rate is the paper's, and the instance is ours. *)
Definition hac_ucb_recovers_where_c_ucb_fails : Prop :=
  forall K T pi,
    (2 <= K)%nat -> (1 <= T)%nat -> slack K 2 T <= small_slack ->
    follows K T (hac_ucb K 2 T (marginal (simpson K 2))) pi ->
    regret K T (simpson K 2) pi <= recovery_bound K T.
