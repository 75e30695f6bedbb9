(** The checker of moves for guarded C-UCB, proved never to be wrong. *)
From Banditcheck Require Export MoveChecker Guarded.

Section Checker.
  Variables (c : setup) (T : nat).
  Hypothesis right_setup : describes c T.
  Notation K := (actions c).
  Notation Z := (contexts c).
  Notation real := (map (real_round c)).
  Notation value := (value (ln T) (slack K Z T)).
  Notation test_nonneg := (test_nonneg (atoms c)).
  Hint Extern 1 (ignores_reward _ _) => intros [[? ?] ?]; reflexivity : core.

  Definition minus (x y : form) : form := x ++ times (-1) y.
  Definition constant (q : Q) : form := [(q, One)].
  Definition test_le (x y : form) : option bool := test_nonneg (minus y x).

  Lemma value_minus x y : value (minus x y) = value x - value y.
  Proof. unfold minus. rewrite value_app, value_times. lra. Qed.

  Lemma value_constant q : value (constant q) = Q2R q.
  Proof. cbn. lra. Qed.

  Lemma test_le_decides x y : decides (test_le x y) (value x <= value y).
  Proof.
    eapply decides_same;
      [apply (test_nonneg_decides _ _ _ _ (proj1 right_setup) _ (tabled_atoms c)), value_minus
      | lra].
  Qed.

  Fixpoint highest_form (n : nat) (f : nat -> form) : option form :=
    match n with
    | O => Some []
    | S m => match highest_form m f with
             | Some x => option_map (fun below : bool => if below then f m else x) (test_le x (f m))
             | None => None
             end
    end.

  Lemma highest_value f g n : (forall i, value (f i) = g i) ->
    forall top, highest_form n f = Some top -> value top = max_over n g.
  Proof.
    intros values. induction n as [|m IH]; cbn [highest_form max_over]; [now intros top [= <-]|].
    destruct (highest_form m f) as [x|]; [|discriminate]. rewrite <- (IH x eq_refl), <- values.
    pose proof (test_le_decides x (f m)) as order. unfold Rmax.
    destruct (test_le x (f m)) as [[]|], (Rle_dec _ _); cbn in order; now intros top [= <-].
  Qed.

  Definition upper_form h a := index_form c (played a) h.
  Definition lower_form h a := minus (upper_form h a) (times 2 (width_form (played a) h)).

  Lemma upper_value h a : value (upper_form h a) = upper_end T (real h) a.
  Proof. apply index_value. auto. Qed.

  Lemma lower_value h a : value (lower_form h a) = lower_end T (real h) a.
  Proof.
    unfold lower_form. rewrite value_minus, value_times, upper_value, width_value by auto.
    unfold upper_end, lower_end, index. lra.
  Qed.

  Definition doubt_form h : option form :=
    match highest_form K (upper_form h), highest_form K (lower_form h) with
    | Some top, Some floor =>
      option_map (fun capped : bool => minus (if capped then constant 1 else top) floor)
                 (test_le (constant 1) top)
    | _, _ => None
    end.

  Lemma doubt_value h x : doubt_form h = Some x -> value x = doubt K T (real h).
  Proof.
    unfold doubt_form, doubt.
    destruct (highest_form K (upper_form h)) as [top|] eqn:high; [|discriminate].
    destruct (highest_form K (lower_form h)) as [floor|] eqn:low; [|discriminate].
    rewrite <- (highest_value _ _ _ (upper_value h) _ high).
    rewrite <- (highest_value _ _ _ (lower_value h) _ low).
    pose proof (test_le_decides (constant 1) top) as order. rewrite value_constant in order.
    unfold Rmin.
    destruct (test_le _ top) as [[]|], (Rle_dec _ _); cbn [decides] in order; intros [= <-];
      rewrite value_minus, ?value_constant; lra.
  Qed.

  (** The default tau is no form, so it is held between two fractions. *)
  Variables (tau : R) (least most : Q).
  Hypothesis between : Q2R least <= tau <= Q2R most.

  Definition test_caution h : option bool :=
    match doubt_form h with
    | Some x => match test_le x (constant (2 * least)), test_le x (constant (2 * most)) with
                | Some true, _ => Some false
                | _, Some false => Some true
                | _, _ => None
                end
    | None => None
    end.

  Lemma test_caution_decides h : decides (test_caution h) (0 < caution_margin K T tau (real h)).
  Proof.
    unfold test_caution, caution_margin. destruct (doubt_form h) as [x|] eqn:found; [|exact I].
    pose proof (test_le_decides x (constant (2 * least))) as low.
    pose proof (test_le_decides x (constant (2 * most))) as high.
    rewrite value_constant, Q2R_mult, (doubt_value h x found) in low, high.
    destruct (test_le x (constant (2 * least))) as [[]|];
      destruct (test_le x (constant (2 * most))) as [[]|]; cbn [decides] in *; auto; lra.
  Qed.

  Definition test_candidate h a : option bool :=
    both (Some (a <? K)) (test_all K (fun b => test_le (lower_form h b) (upper_form h a))).

  Lemma test_candidate_decides h a : decides (test_candidate h a) (candidate K T (real h) a).
  Proof.
    apply both_decides; [apply decides_iff, Nat.ltb_lt | apply test_all_decides]. intros b.
    rewrite <- lower_value, <- upper_value. apply test_le_decides.
  Qed.

  Definition test_settled g h a : option bool :=
    both (test_candidate h a) (test_all K (fun b =>
      match test_candidate h b with
      | Some true => test_le (pooled_form c g h b) (pooled_form c g h a)
      | ruled_out => option_map negb ruled_out
      end)).

  Lemma test_settled_decides g real_g h a : stands_for g real_g ->
    decides (test_settled g h a) (c_ucb_among Z T real_g (candidate K T) (real h) a).
  Proof.
    intros same. apply both_decides; [apply test_candidate_decides|].
    eapply decides_same; [apply test_all_decides with (P := fun b => candidate K T (real h) b ->
      value (pooled_form c g h b) <= value (pooled_form c g h a))|].
    - intros b. pose proof (test_candidate_decides h b) as kept.
      destruct (test_candidate h b) as [[]|]; cbn in kept; [|cbn; tauto | exact I].
      apply (decides_same _ _ _ (test_le_decides _ _)). tauto.
    - split; intros highest b; [intros kept; rewrite <- !(pooled_value c T g) by assumption|].
      + apply highest; apply kept.
      + rewrite !(pooled_value c T g real_g) by assumption. auto.
  Qed.

  Definition test_guarded_c_ucb g h : nat -> option bool :=
    match test_caution h with
    | Some true => test_ucb c h
    | Some false => test_settled g h
    | None => fun _ => None
    end.

  Lemma test_guarded_c_ucb_decides g real_g : stands_for g real_g ->
    forall h a, decides (test_guarded_c_ucb g h a) (guarded_c_ucb K Z T tau real_g (real h) a).
  Proof.
    intros same h a. unfold test_guarded_c_ucb, guarded_c_ucb, ucb_while_in_doubt.
    pose proof (test_caution_decides h) as cautious.
    destruct (test_caution h) as [[]|], (Rlt_dec _ _); cbn in cautious; try easy;
      auto using test_ucb_decides, test_settled_decides.
  Qed.
End Checker.
