import Model.Annuvin

/-! What every move of Annuvin preserves. `Annuvin.lean` draws the theorems from it. -/
namespace Annuvin

/-- Who played what, latest first. -/
abbrev History := List (Player × Move)

/-- The position after the moves of `history` have been played from the start. -/
inductive Game (reading : Reading) : History → Position → Prop
  | start : Game reading [] (start reading)
  | play {history p move next} : Game reading history p → p.play move = some next →
      Game reading ((p.table.player, move) :: history) next

def Move.cost : Move → Nat
  | .leg src dst _ => distance src dst
  | _ => 0

/-- What `player` has spent since the other player last moved. -/
def spent (player : Player) : History → Nat
  | [] => 0
  | (mover, move) :: earlier => if mover = player then move.cost + spent player earlier else 0

/-- Whether `player`'s own latest move was a pass. -/
def passedLast (player : Player) : History → Bool
  | [] => false
  | (mover, move) :: earlier => if mover = player then move = .pass else passedLast player earlier

variable {reading : Reading} {t : Table} {history : History} {src dst : Cell} {captures : Bool}

@[simp] theorem other_other (player : Player) : player.other.other = player := by
  cases player <;> rfl

@[simp] theorem other_ne (player : Player) : player.other ≠ player := by cases player <;> decide

@[simp] theorem ne_other (player : Player) : player ≠ player.other := (other_ne player).symm

theorem mem_legs {move : Move} : move ∈ legs reading t ↔
    ∃ src ∈ t.moving.elim t.own.stones ([·]), ∃ dst ∈ board,
      leg reading t src dst ∧ move = .leg src dst (dst ∈ t.enemy.stones) := by
  simp only [legs, List.mem_flatMap, List.mem_map, List.mem_filter]
  grind

/-- At most six stones, on different cells of the board. -/
structure Side.Sound (side : Side) : Prop where
  distinct : side.stones.Nodup
  onBoard : ∀ cell ∈ side.stones, cell ∈ board
  atMostSix : side.stones.length ≤ 6

/-- A counter between turns is full, except after that player's own pass, when it is short. -/
def Rested (side : Side) (passed : Bool) : Prop :=
  1 ≤ side.left ∧ if passed then side.left < budget side else side.left = budget side

/-- What holds of the stones, even just after a leg that has not yet ended its turn. -/
structure Stones (t : Table) : Prop where
  own : t.own.Sound
  enemy : t.enemy.Sound
  apart : ∀ cell ∈ t.own.stones, cell ∉ t.enemy.stones
  somebody : t.own.stones ≠ [] ∨ t.enemy.stones ≠ []

/-- What holds of a table that a game has reached. -/
structure Invariant (history : History) (t : Table) : Prop where
  stones : Stones t
  waiting : Rested t.enemy (passedLast t.player.other history)
  enemySpent : spent t.player.other history ≤ budget t.enemy
  ownSpent : spent t.player history + t.own.left ≤ budget t.own
  atStart : t.moving = none → Rested t.own (passedLast t.player history) ∧ spent t.player history = 0
  inTurn : ∀ cell, t.moving = some cell →
    cell ∈ t.own.stones ∧ 1 ≤ t.own.left ∧ t.own.left < budget t.own

/-- Every cell is, or touches, a cell with six neighbours. -/
theorem near_an_inner_cell : ∀ cell ∈ board, ∃ inner ∈ board,
    distance cell inner ≤ 1 ∧ (board.filter (distance inner · ≤ 1)).length = 7 := by decide +kernel

theorem distance_pos (different : src ≠ dst) : 1 ≤ distance src dst := by
  have : ¬ (src.1 = dst.1 ∧ src.2 = dst.2) := fun ⟨column, row⟩ => different (Prod.ext column row)
  simp only [distance]; omega

/-- At the start of a turn, both readings allow a step to any neighbour that is no friend. -/
theorem step_is_a_leg (stones : Stones t) (fresh : t.moving = none) (funded : 1 ≤ t.own.left)
    (own : src ∈ t.own.stones) (near : distance src dst ≤ 1) (free : dst ∉ t.own.stones) :
    leg reading t src dst := by
  have inRange : distance src dst ≤ t.own.left := by omega
  have straight : (src.1 = dst.1 ∨ src.2 = dst.2) ∨ src.1 + dst.2 = dst.1 + src.2 := by
    simp only [distance] at near; omega
  have clear : ∀ e ∈ t.enemy.stones, e = dst ∨ distance src dst < distance src e + distance e dst := by
    intro e enemy
    have := distance_pos (src := src) (dst := e) fun same => stones.apart src own (same ▸ enemy)
    exact (Decidable.em (e = dst)).imp id fun different => by have := distance_pos different; omega
  cases reading
  · simp [leg, fresh, free, inRange]
  · simpa [leg, free, inRange, straight] using clear

/-- Six stones cannot fill a cell and its six neighbours, so a turn can always begin with a leg. -/
theorem can_begin_turn (stones : Stones t) (present : t.own.stones ≠ []) (fresh : t.moving = none)
    (funded : 1 ≤ t.own.left) : legs reading t ≠ [] := by
  intro stuck
  have closed : ∀ src ∈ t.own.stones, ∀ dst ∈ board, distance src dst ≤ 1 → dst ∈ t.own.stones :=
    fun src own dst onBoard near => Classical.byContradiction fun free =>
      List.ne_nil_of_mem (mem_legs.2 ⟨src, by simpa [fresh], dst, onBoard,
        step_is_a_leg (reading := reading) stones fresh funded own near free, rfl⟩) stuck
  obtain ⟨cell, own⟩ := List.exists_mem_of_ne_nil _ present
  obtain ⟨inner, onBoard, near, seven⟩ := near_an_inner_cell cell (stones.own.onBoard cell own)
  have innerOwn := closed cell own inner onBoard near
  have distinct : (board.filter (distance inner · ≤ 1)).Nodup :=
    List.Nodup.sublist List.filter_sublist (by decide +kernel)
  have := distinct.length_le_of_subset (l₂ := t.own.stones) fun dst around => by
    have := List.mem_filter.1 around
    exact closed inner innerOwn dst this.1 (by simpa using this.2)
  have := stones.own.atMostSix
  omega

theorem Invariant.legal_leg (inv : Invariant history t)
    (legal : Move.leg src dst captures ∈ t.moves reading) :
    src ∈ t.own.stones ∧ dst ∈ board ∧ dst ∉ t.own.stones ∧ distance src dst ≤ t.own.left := by
  have isLeg : Move.leg src dst captures ∈ legs reading t := by simpa [Table.moves] using legal
  obtain ⟨_, movable, _, onBoard, allowed, same⟩ := mem_legs.1 isLeg
  cases same
  simp only [leg, Bool.and_eq_true, decide_eq_true_eq] at allowed
  refine ⟨?_, onBoard, allowed.1.2, allowed.1.1⟩
  cases moving : t.moving with
  | none => simpa [moving] using movable
  | some cell => have := (inv.inTurn cell moving).1; simp_all

theorem own_count (own : src ∈ t.own.stones) :
    (capture t src dst).own.stones.length = t.own.stones.length := by
  have := List.length_pos_of_mem own
  simp [capture, own]; omega

theorem Stones.capture (stones : Stones t) (own : src ∈ t.own.stones) (onBoard : dst ∈ board)
    (free : dst ∉ t.own.stones) : Stones (capture t src dst) := by
  obtain ⟨⟨ownDistinct, _, ownSix⟩, ⟨enemyDistinct, _, _⟩, _, _⟩ := stones
  have := fun cell => ownDistinct.mem_erase_iff (a := cell) (b := src)
  have := fun cell => enemyDistinct.mem_erase_iff (a := cell) (b := dst)
  refine ⟨⟨?_, ?_, own_count own ▸ ownSix⟩, ⟨enemyDistinct.erase _, ?_, ?_⟩, ?_, ?_⟩ <;>
    simp only [Annuvin.capture] <;> grind

/-- A lost stone raises the counter and the full budget alike. -/
theorem Rested.capture {passed : Bool} (sound : t.enemy.Sound) (rested : Rested t.enemy passed) :
    Rested (capture t src dst).enemy passed := by
  have := sound.atMostSix
  have := List.length_pos_of_mem (a := dst) (l := t.enemy.stones)
  simp only [Rested, budget, Annuvin.capture, List.length_erase] at *
  grind

/-- Ending a turn restores the invariant. -/
theorem invariant_endTurn {move : Move} (stones : Stones t)
    (waiting : Rested t.enemy (passedLast t.player.other history))
    (within : move.cost + spent t.player history ≤ budget t.own)
    (short : move = .pass → 1 ≤ t.own.left ∧ t.own.left < budget t.own) :
    Invariant ((t.player, move) :: history) (endTurn (move = .pass) t) := by
  obtain ⟨own, enemy, apart, somebody⟩ := stones
  have := own.atMostSix
  refine ⟨⟨enemy, ⟨own.1, own.2, own.3⟩, fun c inEnemy inOwn => apart c inOwn inEnemy, somebody.symm⟩,
    ?_, ?_, ?_, ?_, ?_⟩ <;>
    simp [endTurn, spent, passedLast, Rested, staleBudget, budget] at * <;> grind

/-- A turn goes on only with some budget left. -/
theorem funded_of_goesOn
    (goesOn : (if captures then captureChain else quietLeg) reading (capture t src dst)) :
    1 ≤ (capture t src dst).own.left := by
  cases reading <;> cases captures <;> simp [captureChain, quietLeg] at goesOn <;> try omega
  obtain ⟨_, isLeg⟩ := List.exists_mem_of_ne_nil _ goesOn
  obtain ⟨here, moving, next, _, allowed, _⟩ := mem_legs.1 isLeg
  obtain rfl : here = dst := by simpa [capture] using moving
  simp only [leg, Bool.and_eq_true, decide_eq_true_eq] at allowed
  have := distance_pos (src := here) (dst := next) fun same => allowed.1.2 (same ▸ List.mem_cons_self)
  omega

theorem Invariant.after {move : Move} (inv : Invariant history t) (present : t.own.stones ≠ [])
    (legal : move ∈ t.moves reading) :
    Invariant ((t.player, move) :: history) (t.after reading move) := by
  have ownSpent := inv.ownSpent
  cases move with
  | stop =>
    exact invariant_endTurn (move := .stop) inv.stones inv.waiting (by simp [Move.cost]; omega) nofun
  | pass =>
    have stuck : legs reading t = [] := by
      have : pass reading t := by simpa [Table.moves, mem_legs] using legal
      exact (of_decide_eq_true this).2
    refine invariant_endTurn (move := .pass) inv.stones inv.waiting (by simp [Move.cost]; omega) fun _ => ?_
    cases moving : t.moving with
    | none => exact absurd stuck (can_begin_turn inv.stones present moving (inv.atStart moving).1.1)
    | some cell => exact (inv.inTurn cell moving).2
  | leg src dst captures =>
    obtain ⟨own, onBoard, free, inRange⟩ := inv.legal_leg legal
    have stones := inv.stones.capture own onBoard free
    have waiting := inv.waiting.capture (src := src) (dst := dst) inv.stones.enemy
    have sameBudget : budget (capture t src dst).own = budget t.own := by simp [budget, own_count own]
    have left : (capture t src dst).own.left = t.own.left - distance src dst := rfl
    have player : (capture t src dst).player = t.player := rfl
    have costs := distance_pos (src := src) (dst := dst) fun same => free (same ▸ own)
    simp only [Table.after]
    by_cases goesOn : (if captures then captureChain else quietLeg) reading (capture t src dst)
    · rw [if_pos goesOn]
      have funded := funded_of_goesOn goesOn
      refine ⟨stones, by simpa [player, passedLast] using waiting, by simp [player, spent], ?_, nofun, ?_⟩
      · simp [player, spent, Move.cost]; omega
      · rintro _ ⟨⟩
        exact ⟨List.mem_cons_self, funded, by omega⟩
    · rw [if_neg goesOn]
      exact invariant_endTurn (t := capture t src dst) (move := .leg src dst captures) stones waiting
        (by simp [player, Move.cost]; omega) nofun

end Annuvin
