(** A program that computes the regret of a tiny case, proved to give Coq's [regret]. *)
From Banditcheck Require Export MoveChecker BernoulliFacts.

Definition has_tables (K Z : nat) (nu : environment) (p m : nat -> nat -> Q) : Prop :=
  forall a f, (a < K)%nat ->
    mean (nu a) f = mean (bernoulli Z (fun a z => Q2R (p a z)) (fun a z => Q2R (m a z)) a) f.

Lemma expect_forwards nu pi n f : expect nu pi n f = Nat.iter n (step nu pi) f [].
Proof.
  revert f. induction n; intros f; [reflexivity|]. cbn [expect]. rewrite IHn.
  apply (f_equal (fun g => g [])).
  clear IHn. induction n; cbn; [reflexivity | now f_equal].
Qed.

Section Checker.
  Variables (c : setup) (p m : nat -> nat -> Q) (test : list entry -> nat -> option bool).
  Notation K := (actions c).
  Notation Z := (contexts c).

  Definition rational_mean a := rational_sum Z (fun z => p a z * m a z)%Q.
  Definition rational_gap a := (rational_max K rational_mean - rational_mean a)%Q.

  Definition is_lowest h a := both (test h a) (test_all a (fun b => option_map negb (test h b))).
  Definition move h :=
    find (fun a => match is_lowest h a with Some true => true | _ => false end) (seq 0 K).

  Fixpoint sum_known (n : nat) (f : nat -> option Q) : option Q :=
    match n with
    | O => Some 0%Q
    | S k => match sum_known k f, f k with Some x, Some y => Some (Qred (x + y)) | _, _ => None end
    end.

  Fixpoint final_regret (n : nat) (h : list entry) (so_far : Q) : option Q :=
    match n with
    | O => Some so_far
    | S less =>
      match move h with
      | None => None
      | Some a =>
        let after z reward :=
          final_regret less ((a, z, reward) :: h) (Qred (rational_gap a + so_far)) in
        sum_known Z (fun z => match after z (Zpos (unit c)), after z 0%Z with
                              | Some won,
                                Some lost => Some (p a z * (m a z * won + (1 - m a z) * lost))%Q
                              | _, _ => None
                              end)
      end
    end.

  Lemma sum_known_is n f g : (forall i x, f i = Some x -> Q2R x = g i) ->
    forall x, sum_known n f = Some x -> Q2R x = sum_over n g.
  Proof.
    intros each. induction n; cbn [sum_known sum_over]; intros x; [intros [= <-]; lra|].
    destruct (sum_known n f) as [y|], (f n) as [w|] eqn:last; try discriminate.
    intros found. replace x with (Qred (y + w)) by congruence. autorewrite with reals.
    f_equal; auto.
  Qed.

  Variables (T : nat) (nu : environment) (legal : rule) (pi : policy).
  Hypothesis tables : has_tables K Z nu p m.
  Hypothesis sound : forall h a, decides (test h a) (legal (map (real_round c) h) a).
  Hypothesis plays : follows K T (lowest legal) pi.
  Notation real := (map (real_round c)).
  Notation cost := (total (fun r => gap K nu (action_of r))).

  Lemma rational_gap_is a : (a < K)%nat -> Q2R (rational_gap a) = gap K nu a.
  Proof.
    assert (means : forall b, (b < K)%nat -> Q2R (rational_mean b) = mean_reward nu b).
    { intros b inside. unfold mean_reward. rewrite tables, bernoulli_mean by assumption.
      apply real_of_sum. intros. rewrite Q2R_mult. cbn. lra. }
    intros inside. unfold rational_gap. now rewrite Q2R_minus, (real_of_max _ _ _ means), means.
  Qed.

  Lemma move_is_forced h a f :
    (length h < T)%nat -> move h = Some a -> (a < K)%nat /\ mean (pi (real h)) f = f a.
  Proof.
    intros short [[_ inside]%in_seq found]%find_some. split; [assumption|].
    assert (first : decides (is_lowest h a) (lowest legal (real h) a)).
    { apply both_decides; [apply sound | apply test_all_decides]. intros b.
      specialize (sound h b). destruct (test h b) as [[]|]; cbn in *; tauto. }
    destruct (is_lowest h a) as [[]|]; try discriminate.
    destruct first as [? least], plays as [valid obeys].
    rewrite <- (mean_const (pi (real h)) (f a)) by apply valid. apply mean_eq; [apply valid|].
    intros b [? least']%obeys; [|now rewrite map_length].
    destruct (Nat.lt_total a b) as [? | [-> | ?]]; [destruct (least' a) | | destruct (least b)];
      auto.
  Qed.

  Lemma final_regret_is n :
    forall h so_far x, (n + length h <= T)%nat -> Q2R so_far = cost (real h) ->
    final_regret n h so_far = Some x -> Q2R x = Nat.iter n (step nu pi) cost (real h).
  Proof.
    induction n; intros h so_far x short paid; cbn [final_regret]; [now intros [= <-]|].
    destruct (move h) as [a|] eqn:chosen; [|discriminate].
    change (Nat.iter (S n) ?f ?g) with (f (Nat.iter n f g)). unfold step at 1.
    edestruct (move_is_forced h a) as [inside ->]; [lia | assumption |].
    rewrite tables, bernoulli_mean by assumption. apply sum_known_is. intros z y.
    destruct (final_regret n ((a, z, Zpos _) :: h) _) as [won|] eqn:winning; [|discriminate].
    destruct (final_regret n ((a, z, 0%Z) :: h) _) as [lost|] eqn:losing; [|discriminate].
    intros [= <-]. autorewrite with reals.
    apply IHn in winning, losing; try (cbn [length]; lia);
      try (autorewrite with reals; now rewrite rational_gap_is, paid).
    rewrite winning, losing. cbn [map real_round]. unfold Rdiv.
    now rewrite Rinv_r, Rmult_0_l by (apply not_0_IZR; discriminate).
  Qed.

  Theorem regret_is x : final_regret T [] 0 = Some x -> regret K T nu pi = Q2R x.
  Proof.
    intros found. unfold regret. rewrite expect_forwards. symmetry.
    apply (final_regret_is T [] 0); cbn; lia || lra || assumption.
  Qed.
End Checker.
