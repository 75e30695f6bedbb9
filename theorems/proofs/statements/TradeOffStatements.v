(** Theorem 6.2, for every policy. The paper states the last of these as a rate. The finite forms
    and the constants are ours. *)
From Banditcheck Require Export Witnesses Bounds.

Definition is_needle_pair (K : nat) (delta : R) (decoy : nat) : Prop :=
  (decoy < K - 1)%nat /\ 0 < delta <= 1 / 8.

(** A policy that seldom tries the decoy pays for it, either without the decoy or with it. The
    factor 2 is what we gain over the bound that [verify] samples. *)
Definition regrets_on_a_needle_pair_are_large : Prop :=
  forall K T delta decoy pi,
    (1 <= T)%nat -> is_needle_pair K delta decoy -> is_policy K pi ->
    2 * least_regret_sum T delta (expected_pulls T (needle K delta) pi decoy)
    <= regret K T (needle K delta) pi + regret K T (needle_with_decoy K delta decoy) pi.

(** The decoy's shares of the rounds, p without it and q with it, differ by no more than its pulls
    can reveal. The first inequality says so in variational form, which also covers shares of 0 and
    1, where a logarithm would have no value. *)
Definition shares_on_a_needle_pair_are_close : Prop :=
  forall K T delta decoy pi,
    (1 <= T)%nat -> is_needle_pair K delta decoy -> is_policy K pi ->
    let pulls := expected_pulls T (needle K delta) pi decoy in
    let p := pulls / T in
    let q := expected_pulls T (needle_with_decoy K delta decoy) pi decoy / T in
    (forall x y, p * x + (1 - p) * y + 1 - (q * exp x + (1 - q) * exp y)
                 <= information delta * pulls) /\
    (0 < p < 1 -> 0 < q < 1 -> divergence p q <= information delta * pulls).

(** An environment with the marginals of [needle]. One guess is exact for all of these, so being
    told it does not help a policy. *)
Definition is_like_needle (K Z : nat) (nu : environment) : Prop :=
  is_environment K Z nu /\ forall a z, marginal nu a z = needle_marginal K a z.

(** The smaller a policy's worst regret, the larger its regret in some benign environment. *)
Definition a_good_worst_case_costs_benign_regret : Prop :=
  forall K Z (T : nat) worst pi,
    (3 <= K)%nat -> (2 <= Z)%nat -> 0 < worst <= T / 128 -> is_policy K pi ->
    (forall nu, is_like_needle K Z nu -> regret K T nu pi <= worst) ->
    exists nu, is_like_needle K Z nu /\ benign K nu /\
               least_benign_regret K T worst <= regret K T nu pi.

(** Theorem 6.2. A policy whose regret is always within C * sqrt(KT) has regret of that order in
    some benign environment, however few its contexts. *)
Definition no_policy_is_best_in_both_worlds : Prop :=
  forall (K Z T : nat) C pi,
    (3 <= K)%nat -> (2 <= Z)%nat -> 0 < C -> 16384 * C ^ 2 * K <= T -> is_policy K pi ->
    (forall nu, is_like_needle K Z nu -> regret K T nu pi <= C * sqrt (K * T)) ->
    exists nu, is_like_needle K Z nu /\ benign K nu /\
               least_benign_rate K T C <= regret K T nu pi.
