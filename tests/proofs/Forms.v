(** Rational combinations of 1, the slack and widths, and a sound test of their sign. Like terms
    are merged first, so that an exact tie is seen as one. *)
From Coq Require Export QArith Qreals.
From Banditcheck Require Export Computing Deciders RealFacts.

Lemma real_of_integer n : Q2R (inject_Z n) = IZR n.
Proof. unfold Q2R. cbn. lra. Qed.

Lemma real_of_reduced q : Q2R (Qred q) = Q2R q.
Proof. apply Qeq_eqR, Qred_correct. Qed.

Lemma real_of_inverse q : Q2R (/ q) = / Q2R q.
Proof.
  destruct (Qeq_dec q 0) as [zero | ?]; [|now apply Q2R_inv].
  rewrite (Qeq_eqR _ _ zero), (Qeq_eqR (/ q) 0) by now rewrite zero.
  now rewrite RMicromega.Q2R_0, Rinv_0.
Qed.

Global Hint Rewrite Q2R_plus Q2R_minus Q2R_mult Q2R_opp real_of_inverse real_of_reduced real_of_integer
  RMicromega.Q2R_0 RMicromega.Q2R_1 : reals.

Lemma compare_spec x y : Bool.reflect (Q2R x <= Q2R y) (Qle_bool x y).
Proof. apply iff_reflect. rewrite Qle_bool_iff. split; [apply Rle_Qle | apply Qle_Rle]. Qed.

Definition larger (x y : Q) : Q := if Qle_bool x y then y else x.

Lemma real_of_larger x y : Q2R (larger x y) = Rmax (Q2R x) (Q2R y).
Proof. unfold larger, Rmax. destruct (compare_spec x y), (Rle_dec _ _); lra. Qed.

Lemma real_of_size x : Q2R (larger x (- x)) = Rabs (Q2R x).
Proof. rewrite real_of_larger, Q2R_opp. unfold Rmax. destruct (Rle_dec _ _); split_Rabs; lra. Qed.

Fixpoint rational_sum (n : nat) (f : nat -> Q) : Q :=
  match n with O => 0%Q | S m => Qred (rational_sum m f + f m) end.

Fixpoint rational_max (n : nat) (f : nat -> Q) : Q :=
  match n with O => 0%Q | S m => larger (rational_max m f) (f m) end.

Lemma real_of_sum n f g :
  (forall i, (i < n)%nat -> Q2R (f i) = g i) -> Q2R (rational_sum n f) = sum_over n g.
Proof.
  induction n; intros same; cbn [rational_sum sum_over]; autorewrite with reals; f_equal; auto.
Qed.

Lemma real_of_max n f g :
  (forall i, (i < n)%nat -> Q2R (f i) = g i) -> Q2R (rational_max n f) = max_over n g.
Proof.
  induction n; intros same; cbn [rational_max max_over];
    [lra | rewrite real_of_larger; f_equal; auto].
Qed.

Inductive atom := One | Slack | Width (divisor : Z).
Definition form := list (Q * atom).

Definition atom_eq_dec (x y : atom) : {x = y} + {x <> y}.
Proof. decide equality. apply Z.eq_dec. Defined.

Definition times (c : Q) (f : form) : form := map (fun '(k, x) => ((c * k)%Q, x)) f.

Fixpoint insert (term : Q * atom) (f : form) : form :=
  match f with
  | [] => [term]
  | (k, x) :: rest => if atom_eq_dec x (snd term) then (Qred (k + fst term), x) :: rest
    else (k, x) :: insert term rest
  end.

Definition merged (f : form) : form := fold_right insert [] f.

(** A function's table, of which Coq's machine computes only what is looked up, and that once. *)
CoInductive memo := Memo (at_one : option Q) (evens odds : memo).

CoFixpoint tabulate (f : positive -> option Q) : memo :=
  Memo (f 1%positive) (tabulate (fun n => f (xO n))) (tabulate (fun n => f (xI n))).

Fixpoint look_up (n : positive) (known : memo) : option Q :=
  let (at_one, evens, odds) := known in
  match n with xH => at_one | xO m => look_up m evens | xI m => look_up m odds end.

Lemma look_up_tabulated n : forall f, look_up n (tabulate f) = f n.
Proof. induction n; intros f; cbn; now rewrite ?IHn. Qed.

Section Signs.
  Variables (level s : R) (near_level near_slack : Q).
  Definition are_near : Prop :=
    -1e-15 <= level - Q2R near_level <= 1e-15 /\ -1e-15 <= s - Q2R near_slack <= 1e-15.

  Definition atom_value (x : atom) : R :=
    match x with One => 1 | Slack => s | Width n => sqrt (level / IZR n) end.

  Fixpoint value (f : form) : R :=
    match f with [] => 0 | (k, x) :: rest => Q2R k * atom_value x + value rest end.

  Lemma value_app f g : value (f ++ g) = value f + value g.
  Proof. induction f as [|[]]; cbn; lra. Qed.

  Lemma value_times c f : value (times c f) = Q2R c * value f.
  Proof. unfold times. induction f as [|[]]; cbn [map value]; rewrite ?Q2R_mult; lra. Qed.

  Lemma value_merged f : value (merged f) = value f.
  Proof.
    induction f as [|[k x] f IH]; [reflexivity|]. cbn [merged fold_right value]. rewrite <- IH.
    fold (merged f).
    clear IH. induction (merged f) as [|[j y] rest]; cbn [insert fst snd]; [reflexivity|].
    destruct (atom_eq_dec y x) as [-> | _]; cbn [value]; autorewrite with reals; lra.
  Qed.

  (** Every atom is approximated to within this. *)
  Definition error : Q := 1 # 1099511627776.

  Lemma real_of_error : Q2R error = / 1099511627776.
  Proof. unfold error. lra. Qed.

  Definition approximate (x : atom) : option Q :=
    match x with
    | One => Some 1%Q
    | Slack => Some near_slack
    | Width n =>
      let w := Z.sqrt (Qnum near_level * 2 ^ 84 / (Zpos (Qden near_level) * n)) # 2 ^ 42 in
      if Qle_bool 1 (inject_Z n) && Qle_bool error w
         && Qle_bool ((w - error) * (w - error) * inject_Z n) (near_level - (1 # 1000000000000000))
         && Qle_bool (near_level + (1 # 1000000000000000)) ((w + error) * (w + error) * inject_Z n)
      then Some w else None
    end.

  Hypothesis near : are_near.

  Lemma approximate_is_near x w :
    approximate x = Some w -> - Q2R error <= atom_value x - Q2R w <= Q2R error.
  Proof.
    assert (1e-15 <= Q2R error) by (unfold error; lra). destruct near.
    destruct x as [| |n]; cbn [approximate atom_value]; try (intros [= <-]; lra).
    generalize (Z.sqrt (Qnum near_level * 2 ^ 84 / (Zpos (Qden near_level) * n)) # 2 ^ 42).
    intros v.
    repeat match goal with |- context [Qle_bool ?x ?y] => destruct (compare_spec x y) end;
      try discriminate.
    intros [= <-].
    repeat match goal with fact : Q2R _ <= Q2R _ |- _ => revert fact end.
    rewrite !Q2R_mult, !Q2R_minus, !Q2R_plus, real_of_integer. intros.
    enough (Q2R v - Q2R error <= sqrt (level / IZR n) <= Q2R v + Q2R error) by lra.
    split; [apply sqrt_at_least, div_at_least | apply sqrt_at_most, div_at_most]; lra.
  Qed.

  (** In units of the error, where sums keep short denominators. *)
  Definition in_units (x : atom) : option Q :=
    option_map (fun w => Qred (w / error)) (approximate x).

  (** A width whose divisor is not positive has no approximation, so those share a place. *)
  Definition code (x : atom) : positive :=
    match x with One => 1 | Slack => 2 | Width (Zpos n) => xI n | Width _ => 4 end.

  Definition atom_of (n : positive) : atom :=
    match n with xH => One | xO xH => Slack | xI m => Width (Zpos m) | _ => Width 0 end.

  Definition all_atoms : memo := tabulate (fun n => in_units (atom_of n)).

  Variable atoms : memo.
  Hypothesis tabled : atoms = all_atoms.

  Lemma looked_up_is_near x w :
    look_up (code x) atoms = Some w -> -1 <= atom_value x / Q2R error - Q2R w <= 1.
  Proof.
    rewrite tabled. unfold all_atoms. rewrite look_up_tabulated. unfold in_units.
    replace (approximate (atom_of (code x))) with (approximate x) by now destruct x as [| |[]].
    destruct (approximate x) as [v|] eqn:found; [|discriminate]. apply approximate_is_near in found.
    cbn [option_map]. intros same. replace w with (Qred (v / error)) by congruence.
    unfold Qdiv. autorewrite with reals. rewrite real_of_error in *. lra.
  Qed.

  (** A centre and a radius, in units of the error. *)
  Fixpoint enclose (f : form) : option (Q * Q) :=
    match f with
    | [] => Some (0, 0)%Q
    | (k, x) :: rest =>
      match look_up (code x) atoms, enclose rest with
      | Some w, Some (centre, radius) => Some (k * w + centre, larger k (- k) + radius)%Q
      | _, _ => None
      end
    end.

  Lemma enclose_holds f : forall centre radius, enclose f = Some (centre, radius) ->
    - Q2R radius <= value f / Q2R error - Q2R centre <= Q2R radius.
  Proof.
    induction f as [|[k x] rest IH]; intros centre radius; cbn [enclose value];
      [intros [= <- <-]; lra|].
    destruct (look_up _ _) as [w|] eqn:found, (enclose rest) as [[c r]|]; try discriminate.
    intros [= <- <-]. apply looked_up_is_near in found. specialize (IH c r eq_refl).
    autorewrite with reals. rewrite real_of_size, real_of_error in *. split_Rabs; nra.
  Qed.

  Definition test_nonneg (f : form) : option bool :=
    match enclose (merged f) with
    | Some (centre, radius) =>
      if Qle_bool radius centre then Some true else if Qle_bool (- radius) centre then None
        else Some false
    | None => None
    end.

  Lemma test_nonneg_decides f x : value f = x -> decides (test_nonneg f) (0 <= x).
  Proof.
    intros <-. unfold test_nonneg. destruct (enclose _) as [[centre radius]|] eqn:found; [|exact I].
    apply enclose_holds in found. rewrite value_merged, real_of_error in found.
    destruct (compare_spec radius centre); [|destruct (compare_spec (- radius) centre)];
      autorewrite with reals in *; cbn; auto; lra.
  Qed.
End Signs.
