(** Theorems 3.3 and 3.4. Two models that differ only at A give Y the same law given Z. Nodes that
    are no ancestors are summed out. Then a product of two chances is a sum over pairs of
    assignments, and the two exchange their states on A's side of Z. *)
From Coq Require Import Classical_Prop.
From Banditcheck Require Export GraphStatements Assignments.

(** The axioms of the real numbers already let any proposition be decided. *)
Lemma decide (P : Prop) : {P} + {~ P}.
Proof. destruct (ClassicalDedekindReals.sig_not_dec P); [left; now apply NNPP | now right]. Qed.

Definition event (nodes : list nat) (wanted x : assignment) : bool :=
  forallb (fun v => x v =? wanted v) nodes.

Lemma event_reads nodes wanted x x' :
  (forall u, In u nodes -> x u = x' u) -> event nodes wanted x = event nodes wanted x'.
Proof.
  induction nodes; intros same; cbn in *; [reflexivity|]. rewrite same by auto. f_equal. auto.
Qed.

Lemma event_spec nodes wanted x :
  event nodes wanted x = true -> forall u, In u nodes -> x u = wanted u.
Proof. unfold event. rewrite forallb_forall. intros all u ?. now apply Nat.eqb_eq, all. Qed.

Section Separated.
  Variables (G : graph) (A : nat) (Z : list nat) (Y : nat).
  Hypothesis acyclic : is_dag G.
  Hypothesis roles : are_roles A Z Y.
  Hypothesis apart : separated G A Z Y.

  Let above := ancestor G (Z ++ [A] ++ [Y]).
  Let near := reaches (moral_step G (Z ++ [A] ++ [Y]) Z) [A].
  Let exchanged := mix (fun u => if decide (near u) then true else false).

  (** Nodes that are no ancestors stop reading their parents. *)
  Definition pruned (M : model) (v : nat) (x : assignment) : R :=
    if decide (above v) then kernel M v x else kernel M v (assign (fun _ => O) v (x v)).

  Lemma chance_when_pruned M nodes wanted : is_model_on G M -> incl nodes (Y :: Z) ->
    chance M nodes wanted =
      weighted (states M) (size M) (pruned M) (fun x => indicator (event nodes wanted x)).
  Proof.
    intros valid among.
    assert (back : looks_back (size M) (kernel M)).
    { intros v inside x x' same. apply (valid v inside).
      intros u [<- | ?%acyclic]; apply same; lia. }
    apply (only_ancestors_matter (states M) above (kernel M)); [assumption | | |].
    - intros v inside x x' same. unfold pruned.
      destruct (decide _); [now apply back | now rewrite same].
    - intros v inside. destruct (valid v inside) as [reads whole]. unfold pruned.
      destruct (decide _); [left | right]; (split; [|intros x]); auto.
      + intros x x' same. apply reads. intros. now apply same, (family_of_ancestor _ _ v).
      + split; [apply whole|]. unfold assign at 2. rewrite Nat.eqb_refl. apply whole.
    - intros x x' same. f_equal. apply event_reads. intros u ?%among. apply same, starts, in_three.
      cbn in *. tauto.
  Qed.

  Lemma near_nodes u : near u -> above u /\ ~ In u (Y :: Z).
  Proof.
    intros joined. assert (Y <> u) by (intros <-; apply (apart Y); [now left | assumption]).
    destruct joined as [u [<- | []] | v u _ (outside & child & ? & _ & ?)]; cbn.
    - split; [apply starts, in_three; cbn | destruct roles]; tauto.
    - split; [now apply (family_of_ancestor _ _ child) | tauto].
  Qed.

  (** Each kernel reads one side of Z alone, and A's reads the near side. *)
  Lemma kernel_takes_one_side v :
    (forall M x x', is_model_on G M -> (v < size M)%nat -> (forall u, In u Z -> x u = x' u) ->
                    pruned M v (exchanged x x') = pruned M v x') \/
    (v <> A /\ forall M x x', is_model_on G M -> (v < size M)%nat ->
      pruned M v (exchanged x x') = pruned M v x).
  Proof.
    unfold pruned, exchanged, mix. destruct (decide (above v)) as [is_above | not_above].
    - destruct (classic (exists u, In u (with_parents G v) /\ near u))
        as [(u & member & joined) | none].
      + left. intros M x x' valid inside same. apply (valid v inside). intros w ?.
        destruct (decide _) as [_ | far]; [reflexivity|]. apply same, NNPP. intros outside.
        apply far, (goes_on _ _ _ _ joined). split; eauto.
      + right. split; [intros ->; apply none; exists A; split; [|apply starts]; now left|].
        intros M x x' valid inside. apply (valid v inside). intros w ?.
        destruct (decide _); [destruct none|]; eauto.
    - right. split; [intros ->; apply not_above, starts, in_three; cbn; tauto|].
      intros. destruct (decide _) as [[? _]%near_nodes | _]; tauto.
  Qed.

  Lemma same_law_given_context n sizes k k' wanted :
    let one := Model n sizes k in let other := Model n sizes k' in
    is_model_on G one -> is_model_on G other -> (forall v x, v <> A -> k v x = k' v x) ->
    chance one (Y :: Z) wanted * chance other Z wanted =
      chance other (Y :: Z) wanted * chance one Z wanted.
  Proof.
    intros one other valid valid' agree. rewrite !chance_when_pruned by auto with datatypes.
    unfold weighted. cbn [states size one other]. rewrite !product_of_sums.
    rewrite (exchange _ (fun u => if decide (near u) then true else false)). fold exchanged.
    apply assignments_ext. intros x. apply assignments_ext. intros x'.
    assert (far : forall y y' u, In u (Y :: Z) -> exchanged y y' u = y u).
    { intros y y' u ?. unfold exchanged, mix.
      destruct (decide _) as [[_ ?]%near_nodes | _]; tauto. }
    rewrite (event_reads _ _ (exchanged x x') x), (event_reads Z _ (exchanged x' x) x') by auto
      with datatypes.
    destruct (event (Y :: Z) wanted x) eqn:first, (event Z wanted x') eqn:second; cbn [indicator];
      try lra.
    assert (same : forall u, In u Z -> x u = x' u).
    { intros u ?.
      rewrite (event_spec _ _ _ first), (event_spec _ _ _ second); auto with datatypes. }
    rewrite !Rmult_1_l, !product_mult. apply product_ext. intros v inside.
    destruct (kernel_takes_one_side v) as [side | [differs side]];
      rewrite !side by auto using eq_sym; [lra|].
    unfold pruned. cbn [kernel one other]. now rewrite !agree.
  Qed.
End Separated.

Lemma intervention_is_a_model G G' M A state :
  is_model_on G M -> (state < states M A)%nat -> (forall v, v <> A -> G' v = G v) ->
  is_model_on G' (intervene M A state).
Proof.
  intros valid possible same v inside. cbn [kernel intervene states].
  destruct (Nat.eqb_spec v A) as [-> | other].
  - split; [intros x x' ->; [reflexivity | now left]|]. intros x. split; [apply indicator_range|].
    unfold assign. rewrite Nat.eqb_refl. now apply sum_indicator.
  - unfold with_parents. rewrite same by assumption. now apply valid.
Qed.

Theorem separation_makes_benign_with_observation_holds : separation_makes_benign_with_observation.
Proof.
  intros G [n sizes k] A Z Y acyclic valid roles apart one other wanted
    [(a & ? & ->) | ->] [(b & ? & ->) | ->];
    apply (same_law_given_context G A Z Y acyclic roles apart n sizes);
    try apply (intervention_is_a_model G G _ A _ valid); auto;
    intros v x ->%Nat.eqb_neq; reflexivity.
Qed.

Theorem separation_makes_benign_under_intervention_holds :
  separation_makes_benign_under_intervention.
Proof.
  intros G M A Z Y acyclic valid roles apart one other wanted (a & ? & ->) (b & ? & ->).
  assert (forall v, v <> A -> without_edges_into A G v = G v)
    by (unfold without_edges_into; now intros v ->%Nat.eqb_neq).
  apply (same_law_given_context (without_edges_into A G) A); try apply (intervention_is_a_model G);
    auto.
  - intros v p [? _]%parent_without_edges_into. now apply acyclic.
  - now intros v x ->%Nat.eqb_neq.
Qed.
