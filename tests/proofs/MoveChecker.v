(** A program that says whether a move is legal under the Coq rules, proved never to be wrong. *)
From Banditcheck Require Export Forms Policies.

Lemma decides_same answer P Q : decides answer P -> (P <-> Q) -> decides answer Q.
Proof. destruct answer as [[]|]; cbn; tauto. Qed.

Fixpoint test_all (n : nat) (test : nat -> option bool) : option bool :=
  match n with O => Some true | S m => both (test_all m test) (test m) end.

Lemma test_all_decides n test P :
  (forall i, decides (test i) (P i)) -> decides (test_all n test) (forall i, (i < n)%nat -> P i).
Proof.
  intros each. induction n; [cbn; lia|].
  apply (decides_same _ _ _ (both_decides _ _ _ _ IHn (each n))).
  split; [intros [] i inside; inversion inside|]; auto.
Qed.

(** An action, a context, and a reward in units of 1/[unit]. *)
Definition entry : Type := nat * nat * BinNums.Z.

Record setup :=
  Setup { actions : nat; contexts : nat; unit : positive; near_level : Q; near_slack : Q;
          first_pulls : nat; second_pulls : nat;
          atoms : memo; tabled_atoms : atoms = all_atoms near_level near_slack }.

Definition setup_of K Z unit level slack first second : setup :=
  Setup K Z unit level slack first second (all_atoms level slack) eq_refl.

Definition table (rows : list (list Q)) (a z : nat) : Q := nth z (nth a rows []) 0%Q.

Section Checker.
  Variables (c : setup) (T : nat).
  Notation K := (actions c).
  Notation Z := (contexts c).

  Definition describes : Prop :=
    are_near (ln T) (slack K Z T) (near_level c) (near_slack c) /\
    first_quota K T = first_pulls c /\ second_quota K T = second_pulls c.

  Definition real_round (e : entry) : round := let '(a, z, k) :=
    e in Round a (Outcome z (IZR k / IZR (Zpos (unit c)))).
  Definition without_reward (e : entry) : round := let '(a, z, _) := e in Round a (Outcome z 0).
  Notation real := (map real_round).
  Notation value := (value (ln T) (slack K Z T)).
  Notation test_nonneg := (test_nonneg (atoms c)).

  Definition ignores_reward (chosen : selection) : Prop :=
    forall e, chosen (without_reward e) = chosen (real_round e).

  Definition selected (chosen : selection) (h : list entry) :=
    filter (fun e => chosen (without_reward e)) h.
  Definition times_chosen chosen h : nat := length (selected chosen h).
  Definition divisor_of chosen h := Z.of_nat (Nat.max 1 (times_chosen chosen h)).
  Definition reward_sum chosen h := fold_right (fun e => Z.add (snd e)) 0%Z (selected chosen h).

  Definition width_form chosen h : form := [(1%Q, Width (divisor_of chosen h))].
  Definition index_form chosen h : form :=
    (Qred ((reward_sum chosen h # unit c) * / inject_Z (divisor_of chosen h)),
      One) :: width_form chosen h.

  Lemma times_chosen_is chosen h :
    ignores_reward chosen -> times_chosen chosen h = count chosen (real h).
  Proof.
    intros blind. unfold times_chosen, selected, count. induction h; cbn; [reflexivity|].
    rewrite blind. destruct (chosen _); cbn; auto.
  Qed.

  Lemma width_value chosen h :
    ignores_reward chosen -> value (width_form chosen h) = width (ln T) chosen (real h).
  Proof.
    intros blind. cbn [width_form Forms.value atom_value]. unfold divisor_of, width, divisor.
    rewrite <- INR_IZR_INZ, times_chosen_is by assumption. lra.
  Qed.

  Lemma index_value chosen h :
    ignores_reward chosen -> value (index_form chosen h) = index (ln T) chosen (real h).
  Proof.
    intros blind. unfold index_form, index, average, divisor, divisor_of.
    rewrite <- width_value by assumption.
    cbn [Forms.value atom_value]. autorewrite with reals.
    rewrite <- INR_IZR_INZ, times_chosen_is, Rmult_1_r by assumption.
    unfold Rdiv. do 2 f_equal. unfold Q2R, reward_sum, selected. cbn [Qnum Qden].
    induction h as [|e past IH]; cbn [filter map total]; [cbn; lra|]. rewrite blind, <- IH.
    destruct (chosen _), e as [[a z] k];
      cbn [fold_right snd indicator real_round outcome_of reward_of];
      rewrite ?plus_IZR; lra.
  Qed.

  Hint Extern 1 (ignores_reward _) => intros [[? ?] ?]; reflexivity : core.

  Definition stands_for (g : nat -> nat -> Q) (real_g : guess) : Prop :=
    forall a z, Q2R (g a z) = real_g a z.

  Fixpoint pool (n : nat) (weight : nat -> Q) (f : nat -> form) : form :=
    match n with O => [] | S m => pool m weight f ++ times (weight m) (f m) end.

  Lemma pool_value n g real_g a f x : stands_for g real_g -> (forall z, value (f z) = x z) ->
    value (pool n (g a) f) = sum_over n (fun z => real_g a z * x z).
  Proof.
    intros weights values.
    induction n; cbn [pool]; [|rewrite value_app, value_times, IHn, weights, values]; reflexivity.
  Qed.

  Definition pooled_form g h (a : nat) := pool Z (g a) (fun z => index_form (saw z) h).

  Lemma pooled_value g real_g h a : stands_for g real_g ->
    value (pooled_form g h a) = pooled_index Z (ln T) real_g (real h) a.
  Proof. intros. apply pool_value; auto using index_value. Qed.

  Hypothesis right_setup : describes.
  Let sign := test_nonneg_decides _ _ _ _ (proj1 right_setup) _ (tabled_atoms c).

  Definition test_maximises (score : nat -> form) (a : nat) : option bool :=
    both (Some (a <? K)) (test_all K (fun b => test_nonneg (score a ++ times (-1) (score b)))).

  Lemma test_maximises_decides f score a :
    (forall b, value (f b) = score b) -> decides (test_maximises f a) (maximises K score a).
  Proof.
    intros values. apply both_decides; [apply decides_iff, Nat.ltb_lt | apply test_all_decides].
    intros b.
    eapply decides_same; [now apply sign|]. rewrite value_app, value_times, !values. lra.
  Qed.

  Definition test_ucb h := test_maximises (fun a => index_form (played a) h).
  Definition test_c_ucb g h := test_maximises (pooled_form g h).

  Lemma test_ucb_decides h a : decides (test_ucb h a) (ucb K T (real h) a).
  Proof. apply test_maximises_decides. auto using index_value. Qed.

  Lemma test_c_ucb_decides g real_g : stands_for g real_g ->
    forall h a, decides (test_c_ucb g h a) (c_ucb K Z T real_g (real h) a).
  Proof. intros. apply test_maximises_decides. auto using pooled_value. Qed.

  Definition test_margins g h : option bool := test_all K (fun a =>
    let apart := index_form (played a) h ++ times (-1) (pooled_form g h a) in
    both (test_nonneg
      (apart ++ times 2 (pool Z (g a) (fun z => width_form (saw z) h)) ++ [(1%Q, Slack)]))
         (test_nonneg (times (-1) apart ++ times 2 (width_form (played a) h) ++ [(1%Q, Slack)]))).

  Lemma test_margins_decides g real_g h : stands_for g real_g ->
    decides (test_margins g h) (test_passes K Z T real_g (real h)).
  Proof.
    intros same. apply test_all_decides. intros a.
    apply both_decides; apply sign; repeat (rewrite value_app || rewrite value_times);
      rewrite index_value, (pooled_value g real_g), ?width_value by auto;
      [rewrite (pool_value _ g real_g _ _ (fun z => width (ln T) (saw z) (real h)))
        by auto using width_value|];
      unfold lower_margin, upper_margin, disagreement, pooled_width; cbn [Forms.value atom_value];
        lra.
  Qed.

  Definition shares h a z : Q :=
    Qred (inject_Z (Z.of_nat (times_chosen (played_and_saw a z) h)) *
      / inject_Z (Z.of_nat (times_chosen (played a) h))).

  Lemma shares_are_frequencies h : stands_for (shares h) (frequencies (real h)).
  Proof.
    intros a z. unfold shares. autorewrite with reals.
    now rewrite <- !INR_IZR_INZ, !times_chosen_is by auto.
  Qed.

  Definition with_guess_in_use g h (test : (nat -> nat -> Q) -> option bool) : option bool :=
    let seen := shares (skipn (length h - K * first_pulls c) h) in
    let far :=
      rational_max K
      (fun a => rational_sum Z (fun z => let d := (seen a z - g a z)%Q in larger d (- d))) in
    match test_nonneg [(2%Q, Slack); ((- far)%Q, One)] with
    | Some keeps => test (if keeps then g else seen)
    | None => None
    end.

  Lemma with_guess_in_use_decides g real_g h test (P : guess -> Prop) : stands_for g real_g ->
    (forall used real_used, stands_for used real_used -> decides (test used) (P real_used)) ->
    decides (with_guess_in_use g h test) (P (guess_in_use K Z T real_g (real h))).
  Proof.
    intros same tests. unfold with_guess_in_use, guess_in_use, first_step.
    rewrite (proj1 (proj2 right_setup)), map_length, skipn_map. set (first := skipn _ h).
    set (answer := test_nonneg _).
    assert (keeps : decides answer (0 <= keep_margin K Z T real_g (real first))).
    { apply sign. cbn [Forms.value atom_value]. rewrite Q2R_opp.
      rewrite (real_of_max _ _ (fun a => distance Z (frequencies (real first) a) (real_g a))).
      - unfold keep_margin, largest_distance. lra.
      - intros a _. apply real_of_sum. intros z _.
        now rewrite real_of_size, Q2R_minus, shares_are_frequencies, same. }
    destruct answer as [[]|], (Rle_dec _ _); cbn in keeps; try easy;
      auto using shares_are_frequencies.
  Qed.

  Fixpoint test_always_passed g h : option bool :=
    if length h <? K * second_pulls c then Some true
    else both (with_guess_in_use g h (fun used => test_margins used h))
              (match h with [] => Some true | _ :: past => test_always_passed g past end).

  Lemma untested_has_passed g h : (length h < K * second_quota K T)%nat -> always_passed K Z T g h.
  Proof.
    induction h; intros early; (split; [lia|]); [exact I | apply IHh; cbn [length] in early; lia].
  Qed.

  Lemma test_always_passed_decides g real_g h : stands_for g real_g ->
    decides (test_always_passed g h) (always_passed K Z T real_g (real h)).
  Proof.
    intros same.
    assert (now : forall h, decides (with_guess_in_use g h (fun used => test_margins used h))
                                    (test_passes K Z T (guess_in_use K Z T real_g (real h))
                                      (real h))).
    { intros any.
      apply (with_guess_in_use_decides g real_g _ _
        (fun used => test_passes K Z T used (real any)) same).
      intros. now apply test_margins_decides. }
    induction h as [|e past IH]; cbn [test_always_passed]; rewrite <- (proj2 (proj2 right_setup));
      (destruct (_ <? _) eqn:stage; [apply Nat.ltb_lt in stage | apply Nat.ltb_ge in stage];
       [apply untested_has_passed; now rewrite map_length|]);
      (apply both_decides; [|easy]); apply (decides_same _ _ _ (now _));
      rewrite <- (map_length real_round) in stage; tauto.
  Qed.

  Definition test_below quota h a := Some ((a <? K) && (times_chosen (played a) h <? quota)).

  (** The test is run once, and serves every action. *)
  Definition test_hac_ucb g h : nat -> option bool :=
    if length h <? K * first_pulls c then test_below (first_pulls c) h
    else if length h <? K * second_pulls c then test_below (second_pulls c) h
    else match test_always_passed g h with
         | Some true => fun a => with_guess_in_use g h (fun used => test_c_ucb used h a)
         | Some false => test_ucb h
         | None => fun _ => None
         end.

  Lemma test_hac_ucb_decides g real_g : stands_for g real_g ->
    forall h a, decides (test_hac_ucb g h a) (hac_ucb K Z T real_g (real h) a).
  Proof.
    intros same h a. unfold test_hac_ucb, hac_ucb.
    rewrite map_length, (proj1 (proj2 right_setup)), (proj2 (proj2 right_setup)).
    do 2 (destruct (length h <? _);
          [apply decides_iff; now rewrite andb_true_iff, !Nat.ltb_lt, times_chosen_is by auto|]).
    pose proof (test_always_passed_decides g real_g h same) as passed.
    destruct (test_always_passed g h) as [[]|]; cbn in passed; [| |exact I]; eapply decides_same.
    - apply (with_guess_in_use_decides g real_g _ _ (fun used => c_ucb K Z T used (real h) a) same).
      intros. now apply test_c_ucb_decides.
    - tauto.
    - apply test_ucb_decides.
    - tauto.
  Qed.
End Checker.

(** The legal moves are exactly [allowed], if the checker says so of every action. *)
Lemma legal_moves_are K test (legal : nat -> Prop) allowed :
  (forall a, decides (test a) (legal a)) ->
  map test (seq 0 K) = map (fun a => Some (member allowed a)) (seq 0 K) ->
  forall a, (a < K)%nat -> legal a <-> In a allowed.
Proof.
  intros sound agree a inside. specialize (sound a).
  rewrite (ext_in_map agree a) in sound by (apply in_seq; lia). rewrite <- member_spec.
  unfold member in sound. destruct (existsb _ _); cbn in sound; intuition discriminate.
Qed.
