import Proofs.Annuvin

/-! The laws about Annuvin's stones and turns, in terms of the history. -/
namespace Annuvin

variable {reading : Reading} {history : History} {p q next : Position} {move : Move} {t : Table}
  {player : Player} {src dst : Cell} {captures : Bool}

/-! ## One move -/

theorem eq_or_other (player mover : Player) : player = mover ∨ player = mover.other := by
  cases player <;> cases mover <;> simp [Player.other]

@[simp] theorem side_own : t.side t.player = t.own := by simp [Table.side]

@[simp] theorem side_enemy : t.side t.player.other = t.enemy := by simp [Table.side]

/-- The table after a move, before any turn is ended. -/
def Table.moved (t : Table) : Move → Table
  | .leg src dst _ => capture t src dst
  | _ => t

theorem enemy_after : (t.after reading move).side t.player.other = (t.moved move).enemy := by
  cases move <;> simp only [Table.after, Table.moved] <;> (repeat' split) <;>
    simp [Table.side, endTurn, capture]

theorem own_after : ((t.after reading move).side t.player).stones = (t.moved move).own.stones := by
  cases move <;> simp only [Table.after, Table.moved] <;> (repeat' split) <;>
    simp [Table.side, endTurn, capture]

/-- The mover keeps the turn exactly if a stone is on its way. -/
theorem keeps_turn : (t.after reading move).player = t.player ↔ (t.after reading move).moving ≠ none := by
  cases move <;> simp only [Table.after] <;> (repeat' split) <;> simp [endTurn, capture]

theorem leg_mem_moves : Move.leg src dst captures ∈ t.moves reading ↔
    src ∈ t.moving.elim t.own.stones ([·]) ∧ dst ∈ board ∧ leg reading t src dst ∧
      captures = decide (dst ∈ t.enemy.stones) := by
  have : Move.leg src dst captures ∈ t.moves reading ↔ Move.leg src dst captures ∈ legs reading t := by
    simp [Table.moves]
  rw [this, mem_legs]; grind

theorem Game.unique (one : Game reading history p) (other : Game reading history q) : p = q := by
  induction one generalizing q with
  | start => cases other; rfl
  | @play _ before _ _ _ played ih =>
    generalize before.table.player = mover at other
    cases other with
    | play game same => cases ih game; exact Option.some.inj (played.symm.trans same)

/-! ## The start -/

/-- White is to move. Each player has the six cells of the three outermost rows of a corner, and a half
turn takes one corner to the other. -/
theorem start_position (game : Game reading [] p) :
    let (white, black) := ((p.table.side .white).stones, (p.table.side .black).stones)
    p.mover = some .white ∧ p.table.moving = none ∧ white.length = 6 ∧ black.length = 6 ∧
      ∀ cell ∈ board, (cell ∈ white ↔ 10 ≤ cell.1 + cell.2) ∧ (cell ∈ black ↔ cell.1 + cell.2 ≤ 2) ∧
        (cell ∈ white ↔ (6 - cell.1, 6 - cell.2) ∈ black) := by
  cases game; cases reading <;> decide +kernel

/-! ## Stones -/

/-- How many captures the other player has made. -/
def lost (player : Player) (history : History) : Nat :=
  history.countP fun (mover, move) => mover ≠ player ∧ move matches .leg _ _ true

theorem stones_are_counted (game : Game reading history p) (player : Player) :
    (p.table.side player).stones.length + lost player history = 6 := by
  induction game with
  | start => cases player <;> rfl
  | @play history p move next game played ih =>
    obtain ⟨_, legal, _, table⟩ := play_eq_some played
    rw [table]
    rcases eq_or_other player p.table.player with rfl | rfl
    · rw [own_after]
      cases move with
      | leg => simpa [Table.moved, lost, own_count (game.invariant.2.1.legal_leg legal).1] using ih
      | _ => simpa [Table.moved, lost] using ih
    · rw [enemy_after]
      cases move with
      | leg src dst captures =>
        obtain ⟨_, _, _, rfl⟩ := leg_mem_moves.1 legal
        have := List.length_pos_of_mem (a := dst) (l := p.table.enemy.stones)
        by_cases hit : dst ∈ p.table.enemy.stones <;>
          simp [Table.moved, capture, lost, hit] at ih this ⊢ <;> grind
      | _ => simpa [Table.moved, lost] using ih

/-- Each player has six stones less the other's captures, and no two share a cell. A leg takes one
stone from its start to a cell free of friends, and removes an enemy there exactly if it is a capture.
Nothing else changes a stone. -/
theorem only_captures_lose_stones (game : Game reading history p) (played : p.play move = some next) :
    let (own, enemy) := (p.table.own.stones, p.table.enemy.stones)
    let own' := (next.table.side p.table.player).stones
    let enemy' := (next.table.side p.table.player.other).stones
    (∀ player, (next.table.side player).stones.length + lost player ((p.table.player, move) :: history) = 6) ∧
    (next.table.own.stones ++ next.table.enemy.stones).Nodup ∧
    match move with
    | .leg src dst captures => src ∈ own ∧ dst ∉ own ∧ (captures ↔ dst ∈ enemy) ∧
      ∀ cell, (cell ∈ own' ↔ cell = dst ∨ (cell ≠ src ∧ cell ∈ own)) ∧
        (cell ∈ enemy' ↔ cell ≠ dst ∧ cell ∈ enemy)
    | _ => own' = own ∧ enemy' = enemy := by
  refine ⟨stones_are_counted (game.play played), (stones_never_overlap (game.play played)).1, ?_⟩
  obtain ⟨_, legal, _, table⟩ := play_eq_some played
  have inv := game.invariant.2.1
  simp only [table, own_after, enemy_after]
  cases move with
  | leg src dst captures =>
    obtain ⟨own, _, free, _⟩ := inv.legal_leg legal
    simp [own, free, (leg_mem_moves.1 legal).2.2.2, Table.moved, capture,
      inv.stones.own.distinct.mem_erase_iff, inv.stones.enemy.distinct.mem_erase_iff]
  | _ => exact ⟨rfl, rfl⟩

/-! ## Turns -/

/-- The mover keeps the turn exactly after a leg that leaves some budget, in Ludii's reading; or after
a capture with another enemy within what is left, in the published one. -/
theorem turn_ends_on_time (game : Game reading history p) (played : p.play move = some next) :
    next.table.player = p.table.player ↔ ∃ src dst captures, move = .leg src dst captures ∧
      match reading with
      | .ludii => distance src dst < p.table.own.left
      | .published => captures ∧ ∃ enemy ∈ p.table.enemy.stones,
          enemy ≠ dst ∧ distance src dst + distance dst enemy ≤ p.table.own.left := by
  obtain ⟨_, legal, _, table⟩ := play_eq_some played
  obtain ⟨same, inv, _⟩ := game.invariant
  rw [table, same]
  cases move with
  | stop | pass => simp [Table.after, endTurn]
  | leg src dst captures =>
    obtain ⟨own, onBoard, free, inRange⟩ := inv.legal_leg legal
    have goesOn : (p.table.after reading (.leg src dst captures)).player = p.table.player ↔
        (if captures then captureChain else quietLeg) reading (capture p.table src dst) := by
      simp only [Table.after]; split <;> split <;> simp_all [endTurn, capture]
    have chain : captureChain .published (capture p.table src dst) ↔ ∃ enemy ∈ p.table.enemy.stones,
        enemy ≠ dst ∧ distance src dst + distance dst enemy ≤ p.table.own.left := by
      have stones := inv.stones.capture own onBoard free
      have erased := fun cell => inv.stones.enemy.distinct.mem_erase_iff (a := cell) (b := dst)
      have apart := stones.apart
      have inside := stones.enemy.onBoard
      simp only [captureChain, decide_eq_true_eq, ne_eq, List.eq_nil_iff_forall_not_mem, mem_legs]
      simp only [capture, leg, Option.elim, List.mem_singleton] at apart inside ⊢
      constructor
      · grind
      · rintro ⟨enemy, _, _, _⟩ none
        exact none _ ⟨dst, rfl, enemy, by grind, by grind, rfl⟩
    rw [goesOn]
    cases reading <;> cases captures <;> simp only [if_true, chain] <;>
      simp [quietLeg, captureChain, capture] <;> grind

/-- A player's next leg in a turn starts where their last one ended. -/
theorem turn_moves_one_stone {earlier : Move}
    (game : Game reading ((player, .leg src dst captures) :: (player, earlier) :: history) p) :
    ∃ origin captured, earlier = .leg origin src captured := by
  generalize same : (player, Move.leg src dst captures) :: (player, earlier) :: history = all at game
  rcases game with _ | ⟨_ | @⟨_, first, _, second, _, played⟩, playedNext⟩ <;> simp at same
  obtain ⟨⟨kept, rfl⟩, ⟨rfl, rfl⟩, _⟩ := same
  have table := (play_eq_some played).2.2.2
  have movable := (leg_mem_moves.1 (play_eq_some playedNext).2.1).1
  rw [table] at kept movable
  revert kept movable
  cases earlier <;> simp only [Table.after] <;> (repeat' split) <;> simp [endTurn, capture] <;> grind

/-- If a player passed in `q`, and only the other has moved since, their next turn starts with what
they had left plus the stones that they have lost since. That is less than seven minus their stones. -/
theorem budget_after_pass {since : History} (before : Game reading history q)
    (game : Game reading (since ++ (q.table.player, .pass) :: history) p)
    (others : ∀ entry ∈ since, entry.1 = q.table.player.other)
    (theirs : p.table.player = q.table.player) (fresh : p.table.moving = none) :
    p.table.own.left = q.table.own.left + lost q.table.player since ∧
      p.table.own.left < 7 - p.table.own.stones.length := by
  suffices passedLast q.table.player (since ++ (q.table.player, .pass) :: history) ∧
      (p.table.side q.table.player).left = q.table.own.left + lost q.table.player since from
    ⟨by simpa [Table.side, theirs] using this.2, short_after_pass game fresh (theirs ▸ this.1)⟩
  clear theirs fresh
  induction since generalizing p with
  | nil =>
    generalize same : [] ++ (q.table.player, Move.pass) :: history = all at game
    rcases game with _ | ⟨game, played⟩ <;> simp at same
    obtain ⟨⟨_, rfl⟩, rfl⟩ := same
    cases before.unique game
    simp [passedLast, (play_eq_some played).2.2.2, Table.after, endTurn, Table.side, staleBudget, lost]
  | cons entry since ih =>
    have other := others entry List.mem_cons_self
    rcases game with _ | @⟨_, last, move, _, game, played⟩
    obtain ⟨passed, left⟩ := ih game fun entry later => others entry (List.mem_cons_of_mem _ later)
    obtain ⟨_, legal, _, table⟩ := play_eq_some played
    have mover : q.table.player = last.table.player.other := by simp_all
    rw [mover] at passed left ⊢
    refine ⟨by simpa [passedLast] using passed, ?_⟩
    rw [table, enemy_after]
    cases move with
    | leg src dst captures =>
      obtain ⟨_, _, _, rfl⟩ := leg_mem_moves.1 legal
      by_cases hit : dst ∈ last.table.enemy.stones <;>
        simp [Table.moved, capture, lost, hit] at left ⊢ <;> omega
    | _ => simpa [Table.moved, lost] using left

/-! ## The two readings -/

/-- At the start of a turn, every move of Ludii's reading is one of the published reading. With six
stones the two have the same moves, which lead to the same table and outcome. -/
theorem readings_relate (game : Game reading history p) (live : p.outcome = none)
    (fresh : p.table.moving = none) :
    let result (reading : Reading) (move : Move) :=
      (Position.play { reading, table := p.table } move).map fun next => (next.table, next.outcome)
    (∀ move ∈ p.table.moves .ludii, move ∈ p.table.moves .published) ∧
      (p.table.own.stones.length = 6 → ∀ move, result .ludii move = result .published move) := by
  obtain ⟨_, inv, present⟩ := game.invariant
  have funded := (inv.atStart fresh).1.1
  have onlyLegs : ∀ reading, p.table.moves reading = legs reading p.table := fun reading => by
    simp [Table.moves, fresh, pass, can_begin_turn inv.stones (present live) fresh funded]
  have subset : ∀ move ∈ p.table.moves .ludii, move ∈ p.table.moves .published := by
    simp only [onlyLegs, mem_legs, leg, fresh]; grind
  refine ⟨subset, fun six move => ?_⟩
  have one : p.table.own.left = 1 := by have := inv.ownSpent; simp only [budget] at this; omega
  by_cases legal : move ∈ p.table.moves .published
  · obtain ⟨src, _, dst, _, _, rfl⟩ := mem_legs.1 (onlyLegs _ ▸ legal)
    obtain ⟨own, onBoard, free, near⟩ := inv.legal_leg legal
    have straight := leg_mem_moves.2 ⟨by simpa [fresh], onBoard,
      step_is_a_leg (reading := .ludii) inv.stones fresh funded own (by omega) free, rfl⟩
    have ends : ∀ reading captures,
        p.table.after reading (.leg src dst captures) = endTurn false (capture p.table src dst) := by
      refine fun reading captures => if_neg fun goesOn => ?_
      have left := funded_of_goesOn goesOn
      have := distance_pos (src := src) (dst := dst) fun same => free (same ▸ own)
      simp only [capture] at left; omega
    simp [Position.play, Position.legalMoves, Position.gameOver, legal, straight, ends, winTiming,
      drawLimits, endTurn]
  · simp [Position.play, Position.legalMoves, Position.gameOver, legal, mt (subset move) legal]

end Annuvin
