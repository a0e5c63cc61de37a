import Proofs.AnnuvinTurns

/-! Annuvin respects the twelve symmetries of its board. -/
namespace Annuvin

/-- A sixth of a turn about the centre. Like `mirror`, it leaves cells off the board alone. -/
def sixth (c : Cell) : Cell := if c ∈ board then (c.1 + 3 - c.2, c.1) else c

def mirror (c : Cell) : Cell := if c ∈ board then (c.2, c.1) else c

def turned (first : Cell → Cell) : Nat → Cell → Cell
  | 0 => first
  | sixths + 1 => sixth ∘ turned first sixths

def symmetries : List (Cell → Cell) := [id, mirror].flatMap fun first => (List.range 6).map (turned first)

theorem symmetries_are_twelve : symmetries.length = 12 ∧ (symmetries.map (· (1, 0))).Nodup := by
  decide +kernel

def Move.map (σ : Cell → Cell) : Move → Move
  | .leg src dst captures => .leg (σ src) (σ dst) captures
  | move => move

def Table.map (σ : Cell → Cell) (t : Table) : Table :=
  ⟨t.player, ⟨t.own.stones.map σ, t.own.left⟩, ⟨t.enemy.stones.map σ, t.enemy.left⟩, t.moving.map σ⟩

def Position.map (σ : Cell → Cell) (p : Position) : Position := { p with table := p.table.map σ }

/-- Every stone is on the board. Nothing more is asked of a table: no game need reach it. -/
def Table.OnBoard (t : Table) : Prop :=
  (∀ c ∈ t.own.stones, c ∈ board) ∧ (∀ c ∈ t.enemy.stones, c ∈ board) ∧ ∀ c ∈ t.moving, c ∈ board

def inLine (a b : Cell) : Bool := a.1 = b.1 || a.2 = b.2 || a.1 + b.2 = b.1 + a.2

/-- All that the rules can see of a symmetry. -/
structure Rigid (σ : Cell → Cell) : Prop where
  same : ∀ a b, σ a = σ b ↔ a = b
  onto : ∀ b, ∃ a, σ a = b
  inside : ∀ a, σ a ∈ board ↔ a ∈ board
  keeps : ∀ a ∈ board, ∀ b ∈ board, distance (σ a) (σ b) = distance a b ∧ inLine (σ a) (σ b) = inLine a b

variable {σ τ : Cell → Cell} {reading : Reading} {t : Table} {src dst : Cell} {move : Move}

theorem Rigid.of_board (outside : ∀ c, c ∉ board → σ c = c)
    (checked : ∀ a ∈ board, σ a ∈ board ∧ (∃ b ∈ board, σ b = a) ∧ ∀ b ∈ board, (σ a = σ b → a = b) ∧
      distance (σ a) (σ b) = distance a b ∧ inLine (σ a) (σ b) = inLine a b) : Rigid σ := by
  have inside : ∀ a, σ a ∈ board ↔ a ∈ board := fun a => by
    by_cases on : a ∈ board
    · simp [on, (checked a on).1]
    · rw [outside a on]
  refine ⟨fun a b => ⟨fun same => ?_, congrArg σ⟩, fun b => ?_, inside, fun a on b too => ((checked a on).2.2 b too).2⟩
  · have both : a ∈ board ↔ b ∈ board := by rw [← inside a, same, inside]
    by_cases on : a ∈ board
    · exact ((checked a on).2.2 b (both.1 on)).1 same
    · rwa [outside a on, outside b (mt both.2 on)] at same
  · by_cases on : b ∈ board
    · exact (checked b on).2.1.imp fun _ => And.right
    · exact ⟨b, outside b on⟩

theorem Rigid.comp (outer : Rigid σ) (inner : Rigid τ) : Rigid (σ ∘ τ) where
  same a b := (outer.same _ _).trans (inner.same a b)
  onto c := by obtain ⟨b, rfl⟩ := outer.onto c; obtain ⟨a, rfl⟩ := inner.onto b; exact ⟨a, rfl⟩
  inside a := (outer.inside _).trans (inner.inside a)
  keeps a on b too := by
    simp [outer.keeps _ ((inner.inside a).2 on) _ ((inner.inside b).2 too), inner.keeps a on b too]

theorem rigid_of_symmetry (known : σ ∈ symmetries) : Rigid σ := by
  have turns : Rigid sixth := .of_board (fun _ off => if_neg off) (by decide +kernel)
  have mirrors : Rigid mirror := .of_board (fun _ off => if_neg off) (by decide +kernel)
  have stays : Rigid id := ⟨by simp, (⟨·, rfl⟩), by simp, by simp⟩
  obtain ⟨first, either, some⟩ := List.mem_flatMap.1 known
  obtain ⟨sixths, -, rfl⟩ := List.mem_map.1 some
  clear known some
  induction sixths with
  | zero => simp at either; rcases either with rfl | rfl <;> assumption
  | succ _ ih => exact turns.comp ih

namespace Rigid
variable (rigid : Rigid σ)
include rigid

theorem mem {cells : List Cell} : σ src ∈ cells.map σ ↔ src ∈ cells := by simp [-Prod.exists, rigid.same]

theorem erase (cells : List Cell) : (cells.map σ).erase (σ src) = (cells.erase src).map σ := by
  induction cells with
  | nil => rfl
  | cons cell _ ih => by_cases same : cell = src <;> simp [rigid.same, same, ih]

theorem move_onto (image : Move) : ∃ move : Move, move.map σ = image := by
  cases image with
  | leg src dst captures =>
    obtain ⟨src, rfl⟩ := rigid.onto src; obtain ⟨dst, rfl⟩ := rigid.onto dst
    exact ⟨.leg src dst captures, rfl⟩
  | stop => exact ⟨.stop, rfl⟩
  | pass => exact ⟨.pass, rfl⟩

theorem leg_eq (on : t.OnBoard) (start : src ∈ board) (finish : dst ∈ board) :
    leg reading (t.map σ) (σ src) (σ dst) = leg reading t src dst := by
  obtain ⟨far, straight⟩ := rigid.keeps src start dst finish
  simp only [inLine] at straight
  have clear : ∀ e ∈ t.enemy.stones, distance (σ src) (σ e) = distance src e ∧
      distance (σ e) (σ dst) = distance e dst := fun e there =>
    ⟨(rigid.keeps src start e (on.2.1 e there)).1, (rigid.keeps e (on.2.1 e there) dst finish).1⟩
  cases reading <;> simp only [leg, Table.map, far, straight, rigid.mem, List.all_map]
  · simp
  · congr 2; rw [Bool.eq_iff_iff]; simp only [List.all_eq_true, Function.comp, rigid.same]; grind

theorem mem_legs_iff (on : t.OnBoard) : move.map σ ∈ legs reading (t.map σ) ↔ move ∈ legs reading t := by
  cases move with
  | stop | pass => simp [Move.map, mem_legs]
  | leg src dst captures =>
    have asMoves : ∀ {src dst} (t : Table), Move.leg src dst captures ∈ legs reading t ↔
        Move.leg src dst captures ∈ t.moves reading := by simp [Table.moves]
    have movable : σ src ∈ (t.map σ).moving.elim (t.map σ).own.stones ([·]) ↔
        src ∈ t.moving.elim t.own.stones ([·]) := by
      simp only [Table.map]; cases t.moving
      · exact rigid.mem
      · simp [rigid.same]
    rw [Move.map, asMoves, asMoves, leg_mem_moves, leg_mem_moves, movable, rigid.inside]
    refine and_congr_right fun may => and_congr_right fun finish => ?_
    have start : src ∈ board := by
      have ⟨own, _, moving⟩ := on
      revert may moving; cases t.moving <;> simp [-Prod.forall] <;> grind
    rw [rigid.leg_eq on start finish]; simp only [Table.map, rigid.mem]

theorem no_legs_iff (on : t.OnBoard) : legs reading (t.map σ) = [] ↔ legs reading t = [] := by
  simp only [List.eq_nil_iff_forall_not_mem]
  refine ⟨fun none move => mt (rigid.mem_legs_iff on).2 (none _), fun none image => ?_⟩
  obtain ⟨move, rfl⟩ := rigid.move_onto image
  exact mt (rigid.mem_legs_iff on).1 (none _)

theorem mem_moves_iff (on : t.OnBoard) : move.map σ ∈ (t.map σ).moves reading ↔ move ∈ t.moves reading := by
  simp only [Table.moves, List.mem_append, rigid.mem_legs_iff on, pass, rigid.no_legs_iff on]
  cases move <;> simp [Move.map, Table.map]

theorem after_eq (on : t.OnBoard) (legal : move ∈ t.moves reading) :
    (t.map σ).after reading (move.map σ) = (t.after reading move).map σ := by
  have ends : ∀ passed (t : Table), endTurn passed (t.map σ) = (endTurn passed t).map σ := by
    simp [endTurn, Table.map, staleBudget, budget]
  cases move with
  | stop | pass => exact ends _ _
  | leg src dst captures =>
    obtain ⟨may, finish, _⟩ := leg_mem_moves.1 legal
    have ⟨own, enemy, moving⟩ := on
    have start : src ∈ board := by revert may moving; cases t.moving <;> simp [-Prod.forall] <;> grind
    have moved : capture (t.map σ) (σ src) (σ dst) = (capture t src dst).map σ := by
      simp only [capture, Table.map, rigid.erase, rigid.mem, (rigid.keeps src start dst finish).1]; rfl
    have stillOn : (capture t src dst).OnBoard := by
      simp only [Table.OnBoard, capture]; grind
    have goesOn : (if captures then captureChain else quietLeg) reading ((capture t src dst).map σ) =
        (if captures then captureChain else quietLeg) reading (capture t src dst) := by
      cases captures <;> cases reading <;> first | rfl | simp [captureChain, rigid.no_legs_iff stillOn]
    simp only [Move.map, Table.after, moved, goesOn, ends]
    split <;> split <;> rfl

end Rigid

/-- Under each of the twelve symmetries, a move's image is legal exactly if the move is, and leads to
the image of its result, with the same outcome. Every move is the image of some move. -/
theorem twelve_symmetries {p : Position} (known : σ ∈ symmetries) (on : p.table.OnBoard) :
    (∀ move : Move, (p.map σ).play (move.map σ) = (p.play move).map (·.map σ)) ∧
      ∀ image, ∃ move : Move, move.map σ = image := by
  have rigid := rigid_of_symmetry known
  refine ⟨fun move => ?_, rigid.move_onto⟩
  have wins : ∀ (t : Table) player, (t.map σ).hasWon player = t.hasWon player := by
    intro t player
    cases player <;> cases mover : t.player <;>
      simp [Table.hasWon, Table.side, Table.map, elimination, flawlessWin, mover, Player.other]
  have sameMoves : move.map σ ∈ (p.map σ).legalMoves ↔ move ∈ p.legalMoves := by
    cases over : p.outcome <;>
      simp [Position.legalMoves, Position.gameOver, Position.map, over, rigid.mem_moves_iff on]
  simp only [Position.play, sameMoves]
  split
  · rename_i legal
    have legal : move ∈ p.table.moves p.reading := by
      simp only [Position.legalMoves] at legal; split at legal <;> simp_all
    simp only [Option.map_some, Position.after, Position.map, rigid.after_eq on legal, wins]
    simp only [Table.map, Option.isNone_map]; rfl
  · rfl

/-- Every position that a game reaches is one that `twelve_symmetries` speaks of. -/
theorem Game.on_board {history : History} {p : Position} (game : Game reading history p) :
    p.table.OnBoard :=
  have inv := game.invariant.2.1
  ⟨inv.stones.own.onBoard, inv.stones.enemy.onBoard,
    fun cell moving => inv.stones.own.onBoard cell (inv.inTurn cell moving).1⟩

end Annuvin
