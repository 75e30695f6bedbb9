(** Small models that meet the hypotheses, and that refute the controls. *)
From Banditcheck Require Export SumFacts GraphControls Deciders.

Definition graph_of (parents : list (list nat)) : graph := fun v => nth v parents [].

(** Four binary nodes. One without parents is a fair coin, and any other is their parity. *)
Definition parity_model (G : graph) : model :=
  Model 4 (fun _ => 2%nat) (fun v x =>
    match G v with [] => 1 / 2 | _ => indicator (list_sum (map x (G v)) mod 2 =? x v) end).

Lemma parity_model_is_valid G : is_dag G -> is_model_on G (parity_model G).
Proof.
  intros acyclic v _. cbn [kernel states parity_model]. split.
  - intros x x' same. rewrite (map_ext_in x x'), (same v); cbn in *; auto.
  - intros x. split; [destruct (G v); [lra | apply indicator_range]|].
    assert (untouched : forall s, map (assign x v s) (G v) = map x (G v)).
    { intros s. apply map_ext_in. intros p ?%acyclic. unfold assign.
      destruct (Nat.eqb_spec p v); [lia | reflexivity]. }
    destruct (G v); [cbn; lra|].
    rewrite <- (sum_indicator 2 (list_sum (map x (n :: l)) mod 2)) by now apply Nat.mod_upper_bound.
    apply sum_ext. intros s _. rewrite untouched. unfold assign. now rewrite Nat.eqb_refl.
Qed.

(** In each graph, node 0 is hidden, 1 is the action, 2 the context and 3 the reward. *)
Definition chain := graph_of [[]; []; [1]; [2]]%nat.
Definition confounded_action := graph_of [[]; [0]; [1]; [0]]%nat.
Definition confounded_context := graph_of [[]; []; [0; 1]; [0]]%nat.

Lemma examples_are_dags : is_dag chain /\ is_dag confounded_action /\ is_dag confounded_context.
Proof. repeat split; intros [|[|[|[|[|v]]]]] p; cbn; lia. Qed.

Lemma example_roles : are_roles 1 [2%nat] 3.
Proof. unfold are_roles. cbn. lia. Qed.

Theorem graph_hypotheses_can_be_met_holds : graph_hypotheses_can_be_met.
Proof.
  exists chain, (parity_model chain), 1%nat, [2%nat], 3%nat.
  destruct examples_are_dags as (acyclic & _).
  refine (conj acyclic
    (conj (parity_model_is_valid _ acyclic) (conj example_roles (conj _ (conj _ (conj _ _)))))).
  - exists 1%nat. cbn. auto.
  - exact (test_separation_decides 4 chain [2] [1] [3])%nat.
  - exact (test_separation_decides 4 (without_edges_into 1 chain) [2] [1] [3])%nat.
  - exact (test_front_door_decides 4 chain 1 [2] 3)%nat.
Qed.

Theorem cut_separation_is_enough_with_observation_fails :
  ~ cut_separation_is_enough_with_observation.
Proof.
  intros claim. destruct examples_are_dags as (_ & acyclic & _).
  set (M := parity_model confounded_action).
  specialize (claim _ M _ _ _ acyclic (parity_model_is_valid _ acyclic) example_roles
    (test_separation_decides 4 (without_edges_into 1 confounded_action) [2] [1] [3])%nat
    (intervene M 1 0) M (fun _ => O)).
  lapply claim; [clear claim; intros claim | left; exists O; cbn; auto].
  specialize (claim (or_intror eq_refl)). cbv - [Rplus Rmult Rdiv IZR] in claim. lra.
Qed.

Theorem interception_makes_benign_fails : ~ interception_makes_benign.
Proof.
  intros claim. destruct examples_are_dags as (_ & _ & acyclic).
  set (M := parity_model confounded_context).
  assert (acts : forall state, (state < 2)%nat -> hard_intervention M 1 (intervene M 1 state))
    by (intros state; now exists state).
  specialize (claim _ M _ _ _ acyclic (parity_model_is_valid _ acyclic) example_roles
    (test_interception_decides 4 confounded_context 1 [2] 3)%nat
    _ _ (fun _ => O) (acts O ltac:(lia)) (acts 1%nat ltac:(lia))).
  cbv - [Rplus Rmult Rdiv IZR] in claim. lra.
Qed.

Theorem interception_implies_separation_fails : ~ interception_implies_separation.
Proof.
  intros claim.
  apply (test_separation_decides 4 (without_edges_into 1 confounded_context) [2] [1] [3])%nat.
  exact (claim _ _ _ _ example_roles (test_interception_decides 4 confounded_context 1 [2] 3)%nat).
Qed.
