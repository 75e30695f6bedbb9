(** The formulas of the theorems. The tests compare them with those of the C++ statements. *)
From Banditcheck Require Export Sums.

Section Bounds.
  Variables K Z T epsilon : R.
  Notation L := (ln T).

  Definition ucb_bound : R := 2 * K + 4 * sqrt (2 * K * T * L).

  Definition c_ucb_bound : R :=
    2 * Z + 6 * sqrt (Z * T * L) + L * sqrt (2 * T) + 2 * epsilon * (1 + sqrt L) * T.

  Definition sharper_c_ucb_bound : R := 2 * Z + 6 * sqrt (Z * T * L) + epsilon * (1 + sqrt L) * T.

  Definition linear_bound : R := T / 120.

  Definition sharper_linear_bound (scale : R) : R :=
    (T - Z) / 5 - 3 * (1 + sqrt scale) * sqrt L * (Z + 2 * sqrt (Z * T)).

  Definition long_horizon : Prop := 25 * K ^ 2 <= T.

  Definition worst_case_bound : R :=
    4 * K + 11 * Rpower T (3 / 4) * L * sqrt (K * Z) + 15 * sqrt ((K + Z) * T * L) + 5 * L * sqrt T.

  Definition sharper_worst_case_bound : R :=
    4 * K + 5 * sqrt T + 9 * Rpower T (3 / 4) * L * sqrt (K * Z).

  Definition benign_bound : R :=
    4 * K + 2 * Z + 1 + 5 * sqrt T + 2 * Z * sqrt L + 4 * sqrt (Z * T * L)
    + epsilon * (1 + sqrt L) * T.

  Definition small_slack : R := 1 / 16.

  Definition recovery_bound : R := 4 * K + 5 * sqrt T + 4 * sqrt (2 * K * T * L).

  (** What one pull of the decoy tells about which needle is being played. *)
  Definition information (delta : R) : R := - ln (1 - 16 * delta ^ 2) / 2.

  Definition least_regret_sum (delta pulls : R) : R :=
    delta * T / 4 * exp (- information delta * pulls).

  Definition divergence (p q : R) : R := p * ln (p / q) + (1 - p) * ln ((1 - p) / (1 - q)).

  Definition least_benign_regret (worst : R) : R := 3 * ln 2 / 512 * (K - 1) * T / worst.

  Definition least_benign_rate (C : R) : R := ln 2 / (256 * C) * sqrt (K * T).
End Bounds.
