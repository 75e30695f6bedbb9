(** The legal moves of UCB, C-UCB and HAC-UCB. The tests compare them with reference/. *)
From Banditcheck Require Export Model.

(** ** Estimates, from the rounds that a test selects *)

Definition selection := round -> bool.
Definition played (a : nat) : selection := fun r => action_of r =? a.
Definition saw (z : nat) : selection := fun r => context_of r =? z.
Definition played_and_saw (a z : nat) : selection := fun r => played a r && saw z r.

Definition count (chosen : selection) (h : history) : nat := length (filter chosen h).
Definition divisor (chosen : selection) (h : history) : R := Nat.max 1 (count chosen h).

Definition average (chosen : selection) (h : history) : R :=
  total (fun r => indicator (chosen r) * reward_of r) h / divisor chosen h.

(** The paper's level is L = ln T. *)
Definition width (level : R) (chosen : selection) (h : history) : R :=
  sqrt (level / divisor chosen h).

Definition index (level : R) (chosen : selection) (h : history) : R :=
  average chosen h + width level chosen h.

Definition pooled_index (Z : nat) (level : R) (g : guess) (h : history) (a : nat) : R :=
  sum_over Z (fun z => g a z * index level (saw z) h).

Definition pooled_width (Z : nat) (level : R) (g : guess) (h : history) (a : nat) : R :=
  sum_over Z (fun z => g a z * width level (saw z) h).

(** ** UCB and C-UCB *)

Definition maximises (K : nat) (score : nat -> R) (a : nat) : Prop :=
  (a < K)%nat /\ forall b, (b < K)%nat -> score b <= score a.

Definition ucb (K T : nat) : rule :=
  fun h => maximises K (fun a => index (ln T) (played a) h).

(** C-UCB with any scale or clock: its level may depend on the history. *)
Definition tuned_c_ucb (K Z : nat) (level : history -> R) (g : guess) : rule :=
  fun h => maximises K (pooled_index Z (level h) g h).

Definition c_ucb (K Z T : nat) : guess -> rule := tuned_c_ucb K Z (fun _ => ln T).

(** Ties go to the lowest action. *)
Definition lowest (legal : rule) : rule :=
  fun h a => legal h a /\ forall b, (b < a)%nat -> ~ legal h b.

(** ** HAC-UCB *)

Section HacUcb.
  Variables K Z T : nat.

  Definition slack : R := sqrt (K * Z * ln T) / Rpower T (1 / 4).

  (** The pulls that each action has had at the end of each step of exploring. *)
  Definition first_quota : nat := ceiling (4 * sqrt T / K).
  Definition second_quota : nat := first_quota + ceiling (sqrt T / K).

  Definition frequencies (h : history) : guess :=
    fun a z => count (played_and_saw a z) h / count (played a) h.

  Definition keep_margin (g : guess) (h : history) : R :=
    2 * slack - largest_distance K Z (frequencies h) g.

  Definition first_step (h : history) : history := skipn (length h - K * first_quota) h.

  Definition guess_in_use (g : guess) (h : history) : guess :=
    if Rle_dec 0 (keep_margin g (first_step h)) then g else frequencies (first_step h).

  Definition disagreement (g : guess) (h : history) (a : nat) : R :=
    index (ln T) (played a) h - pooled_index Z (ln T) g h a.

  Definition lower_margin (g : guess) (h : history) (a : nat) : R :=
    disagreement g h a + 2 * pooled_width Z (ln T) g h a + slack.

  Definition upper_margin (g : guess) (h : history) (a : nat) : R :=
    2 * width (ln T) (played a) h + slack - disagreement g h a.

  Definition test_passes (g : guess) (h : history) : Prop :=
    forall a, (a < K)%nat -> 0 <= lower_margin g h a /\ 0 <= upper_margin g h a.

  (** The test has passed before every round since exploring ended, the next one included. *)
  Fixpoint always_passed (g : guess) (h : history) : Prop :=
    ((K * second_quota <= length h)%nat -> test_passes (guess_in_use g h) h) /\
    match h with [] => True | _ :: past => always_passed g past end.

  Definition below (quota : nat) : rule :=
    fun h a => (a < K)%nat /\ (count (played a) h < quota)%nat.

  Definition hac_ucb (g : guess) : rule := fun h a =>
    if length h <? K * first_quota then below first_quota h a
    else if length h <? K * second_quota then below second_quota h a
    else (always_passed g h -> c_ucb K Z T (guess_in_use g h) h a) /\
         (~ always_passed g h -> ucb K T h a).
End HacUcb.
