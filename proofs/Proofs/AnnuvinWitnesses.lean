import Proofs.AnnuvinTurns

/-! The hypotheses of the theorems about Annuvin can be met. -/
namespace Annuvin

/-- The position after `history`, if each move is legal and made by the player that it names. -/
def replay (reading : Reading) : History → Option Position
  | [] => some (start reading)
  | (mover, move) :: earlier =>
    (replay reading earlier).bind fun p => if p.table.player = mover then p.play move else none

theorem Game.of_replay {reading : Reading} {history : History} {p : Position}
    (legal : replay reading history = some p) : Game reading history p := by
  induction history generalizing p with
  | nil => cases legal; exact .start
  | cons entry earlier ih =>
    obtain ⟨mover, move⟩ := entry
    obtain ⟨before, soFar, named⟩ := Option.bind_eq_some_iff.1 legal
    obtain ⟨rfl, played⟩ := Option.ite_none_right_eq_some.1 named
    exact (ih soFar).play played

def withPass : History :=
  (List.zip [.white, .black, .white, .black, .white, .black, .white, .black, .white, .white, .black]
    counterexample).reverse

/-- Ludii's reading has a game with captures, a turn that goes on, and then a pass, after which the
player's next turn begins. The published reading has an unfinished game with a capture. -/
theorem hypotheses_can_be_met :
    (∃ q, Game .ludii (withPass.drop 2) q ∧ q.table.player = .white ∧ q.table.moving ≠ none) ∧
    withPass = [(.black, .leg (1, 0) (2, 1) false)] ++ (.white, .pass) :: withPass.drop 2 ∧
    (∃ p, Game .ludii withPass p ∧ p.table.player = .white ∧ p.table.moving = none) ∧
    ∃ p, Game .published (withPass.drop 7) p ∧ p.outcome = none ∧ lost .white (withPass.drop 7) = 1 := by
  have witness : ∀ reading history (holds : Position → Prop) [DecidablePred holds],
      (replay reading history).any (holds ·) → ∃ p, Game reading history p ∧ holds p := by
    intro _ _ _ _ found
    obtain ⟨p, legal, holds⟩ := (Option.any_eq_true _ _).1 found
    exact ⟨p, .of_replay legal, of_decide_eq_true holds⟩
  exact ⟨witness _ _ _ (by decide +kernel), by decide +kernel, witness _ _ _ (by decide +kernel),
    witness _ _ _ (by decide +kernel)⟩

end Annuvin
