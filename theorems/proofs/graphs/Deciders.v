(** Programs that decide the graph conditions, for examples and for the tie to the C++. Each gives
    None if its fuel runs out. *)
From Banditcheck Require Export GraphFacts.

Definition decides (answer : option bool) (P : Prop) : Prop :=
  match answer with Some true => P | Some false => ~ P | None => True end.

Definition member (nodes : list nat) (v : nat) : bool := existsb (Nat.eqb v) nodes.

Fixpoint closure (fuel : nat) (next : nat -> list nat) (found : list nat) : option (list nat) :=
  match fuel, find (fun v => negb (member found v)) (flat_map next found) with
  | _, None => Some found
  | S less, Some v => closure less next (v :: found)
  | O, Some _ => None
  end.

Lemma closure_spec link next from : (forall u v, In v (next u) <-> link u v) ->
  forall fuel found all, closure fuel next found = Some all ->
    incl from found -> (forall v, In v found -> reaches link from v) ->
    forall v, In v all <-> reaches link from v.
Proof.
  intros lists.
  induction fuel; intros found all; cbn; destruct (find _ _) as [new|] eqn:search; try discriminate.
  2: { apply find_some in search as [(u & ? & ?%lists)%in_flat_map _]. intros closed ? sound.
       apply (IHfuel _ _ closed); [auto with datatypes|]. intros v [<- | ?]; eauto using goes_on. }
  all: intros [= <-] started sound v; (split; [apply sound|]);
    induction 1 as [| u v _ known linked%lists]; [auto|];
    apply member_spec, negb_false_iff, (find_none _ _ search), in_flat_map; eauto.
Qed.

Lemma closure_reaches link next fuel from all : (forall u v, In v (next u) <-> link u v) ->
  closure fuel next from = Some all -> forall v, In v all <-> reaches link from v.
Proof.
  intros lists closed.
  apply (closure_spec link next from lists _ _ _ closed); auto using starts, incl_refl.
Qed.

Definition moral_neighbours (G : graph) (ancestors given : list nat) (u : nat) : list nat :=
  filter (fun v => negb (member given v))
         (flat_map (with_parents G)
           (filter (fun child => member (with_parents G child) u) ancestors)).

Definition test_separation (fuel : nat) (G : graph) (given first second : list nat) : option bool :=
  match closure fuel G (given ++ first ++ second) with
  | None => None
  | Some ancestors => option_map (fun joined => forallb (fun v => negb (member joined v)) second)
                                 (closure fuel (moral_neighbours G ancestors given) first)
  end.

Lemma decides_iff b P : (b = true <-> P) -> decides (Some b) P.
Proof. destruct b; cbn; intuition discriminate. Qed.

Lemma test_separation_decides fuel G given first second :
  decides (test_separation fuel G given first second) (d_separates G given first second).
Proof.
  unfold test_separation. destruct (closure fuel G _) as [ancestors|] eqn:up; [|exact I].
  destruct (closure fuel _ first) as [joined|] eqn:across; [|exact I].
  pose proof (closure_reaches (fun v p => In p (G v)) _ _ _ _ (fun _ _ => iff_refl _) up)
    as are_ancestors.
  apply decides_iff. rewrite forallb_forall. unfold member. setoid_rewrite stranger_spec.
  setoid_rewrite (fun lists => closure_reaches
    (moral_step G (given ++ first ++ second) given) _ _ _ _ lists across);
    [reflexivity|].
  intros u v. unfold moral_neighbours, moral_step, member, ancestor.
  rewrite filter_In, stranger_spec, in_flat_map. setoid_rewrite filter_In.
  setoid_rewrite member_spec.
  setoid_rewrite are_ancestors.
  split; [intros [[child ?] ?] | intros [? [child ?]]]; split; try exists child; tauto.
Qed.

Definition test_interception (fuel : nat) (G : graph) (A : nat) (Z : list nat) (Y : nat) :
  option bool :=
  option_map (fun ancestors => negb (member ancestors A))
    (closure fuel (without_edges_from Z G) [Y]).

Lemma test_interception_decides fuel G A Z Y :
  decides (test_interception fuel G A Z Y) (intercepts_directed_paths G A Z Y).
Proof.
  unfold test_interception. destruct (closure _ _ _) as [ancestors|] eqn:up; [|exact I].
  apply decides_iff. unfold member.
  now rewrite stranger_spec,
    (closure_reaches (fun v p => In p (without_edges_from Z G v)) _ _ _ _
    (fun _ _ => iff_refl _) up).
Qed.

Definition both (first second : option bool) : option bool :=
  match first with Some true => second | other => other end.

Lemma both_decides first second P Q :
  decides first P -> decides second Q -> decides (both first second) (P /\ Q).
Proof. destruct first as [[]|], second as [[]|]; cbn; tauto. Qed.

Definition test_front_door (fuel : nat) (G : graph) (A : nat) (Z : list nat) (Y : nat) :
  option bool :=
  both (test_interception fuel G A Z Y)
       (both (test_separation fuel (without_edges_from [A] G) [] [A] Z)
             (test_separation fuel (without_edges_from Z G) [A] Z [Y])).

Lemma test_front_door_decides fuel G A Z Y :
  decides (test_front_door fuel G A Z Y) (meets_front_door G A Z Y).
Proof.
  repeat apply both_decides; auto using test_interception_decides, test_separation_decides.
Qed.
