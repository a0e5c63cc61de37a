import Proofs.DualHexPlay

/-! The hypotheses of the theorems about DualHex can be met. -/
namespace DualHex

/-- The position after `moves`, latest first, if they are legal. -/
def replay (n : Nat) : List Move → Option Position
  | [] => some (start n)
  | move :: earlier => (replay n earlier).bind (·.play move)

theorem Game.of_replay {n : Nat} {moves : List Move} {p : Position} (legal : replay n moves = some p) :
    Game n moves p := by
  induction moves generalizing p with
  | nil => cases legal; exact .start
  | cons move earlier ih =>
    obtain ⟨before, legal, played⟩ := Option.bind_eq_some_iff.1 legal
    exact (ih legal).play played

/-- The game `WX@a1 BX@b1 BD@a2 WX@b2`, which fills the board and ends in a tie. -/
def tie : Board := [⟨.whiteCross, (1, 1)⟩, ⟨.blackDisc, (0, 1)⟩, ⟨.blackCross, (1, 0)⟩, ⟨.whiteCross, (0, 0)⟩]

/-- There is a game that goes on in mid-turn, and one whose last stone fills the board and joins both
players. -/
theorem hypotheses_can_be_met :
    (∃ p, Game 2 (tie.drop 2) p ∧ p.winner = none) ∧ (∃ p, Game 2 tie p ∧ p.winner = some .white) ∧
      Full 2 tie ∧ NobodyConnected 2 tie.tail ∧ ∀ player, Joined 2 tie player := by
  have witness : ∀ moves winner, (replay 2 moves).map (·.winner) = some winner →
      ∃ p, Game 2 moves p ∧ p.winner = winner := fun _ _ found =>
    (Option.map_eq_some_iff.1 found).imp fun _ ⟨legal, won⟩ => ⟨.of_replay legal, won⟩
  refine ⟨witness _ _ (by decide +kernel), witness _ _ (by decide +kernel), ?_, ?_, fun player => ?_⟩
  · unfold Full Valid; decide +kernel
  · intro player axis; cases player <;> cases axis <;> decide +kernel
  · rw [joined_iff]; cases player <;> decide +kernel

end DualHex
