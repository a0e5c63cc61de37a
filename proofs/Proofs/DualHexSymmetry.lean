import Proofs.DualHexPlay

/-! The symmetries of DualHex. The half turn and the swap together follow by applying both. -/
namespace DualHex

/-- `exchange` transposes the board, and flips every colour and shape. -/
inductive Symmetry | halfTurn | swapAxes | exchange

namespace Symmetry

def cell (n : Nat) : Symmetry → Cell → Cell
  | halfTurn, c => (n - 1 - c.1, n - 1 - c.2)
  | swapAxes, c => c
  | exchange, c => (c.2, c.1)

def stone : Symmetry → Stone → Stone
  | halfTurn, kind => kind
  | _, .whiteCross => .blackDisc
  | _, .blackDisc => .whiteCross
  | swapAxes, kind => kind
  | exchange, .whiteDisc => .blackCross
  | exchange, .blackCross => .whiteDisc

def player : Symmetry → Player → Player
  | exchange, player => player.other
  | _, player => player

def axis : Symmetry → Axis → Axis
  | swapAxes, .colour => .shape
  | swapAxes, .shape => .colour
  | _, axis => axis

def move (n : Nat) (s : Symmetry) (m : Move) : Move := ⟨s.stone m.stone, s.cell n m.cell⟩

variable (s : Symmetry) {n : Nat} {c : Cell}

@[simp] theorem stone_twice (kind : Stone) : s.stone (s.stone kind) = kind := by
  cases s <;> cases kind <;> rfl

@[simp] theorem player_twice (p : Player) : s.player (s.player p) = p := by cases s <;> cases p <;> rfl

@[simp] theorem axis_twice (a : Axis) : s.axis (s.axis a) = a := by cases s <;> cases a <;> rfl

theorem cell_twice (on : c.1 < n ∧ c.2 < n) : s.cell n (s.cell n c) = c := by
  cases s <;> ext <;> simp only [cell] <;> omega

theorem cell_on_board (on : c.1 < n ∧ c.2 < n) : (s.cell n c).1 < n ∧ (s.cell n c).2 < n := by
  cases s <;> simp only [cell] <;> omega

end Symmetry

variable {n : Nat} {b moves : Board} {player : Player} {axis : Axis} {p : Position}

def OnBoard (n : Nat) (b : Board) : Prop := ∀ m ∈ b, m.cell.1 < n ∧ m.cell.2 < n

theorem Connected.map (s : Symmetry) (on : OnBoard n b) :
    Connected n b player axis → Connected n (b.map (s.move n)) (s.player player) (s.axis axis) := by
  have inside : ∀ c, c ∈ owned b player axis → c.1 < n ∧ c.2 < n := fun c own => by
    obtain ⟨m, placed, _, rfl⟩ := mem_owned.1 own; exact on m placed
  rintro ⟨p, q, first, last, path⟩
  have image : Path Adjacent (· ∈ owned (b.map (s.move n)) (s.player player) (s.axis axis))
      (s.cell n p) (s.cell n q) := by
    refine path.map (s.cell n) (fun c d hc hd => ?_) fun c own => ?_
    · have := inside c hc; have := inside d hd
      cases s <;> simp only [Adjacent, Symmetry.cell] <;> grind (splits := 40)
    · obtain ⟨m, placed, rfl, rfl⟩ := mem_owned.1 own
      refine mem_owned.2 ⟨s.move n m, List.mem_map_of_mem placed, ?_, rfl⟩
      simp only [Symmetry.move]
      cases s <;> cases m.stone <;> cases axis <;> rfl
  cases s
  · -- The half turn exchanges each player's two sides, so the path is walked backwards.
    refine ⟨_, _, ?_, ?_, image.symm⟩ <;> cases player <;>
      simp only [sides, Symmetry.cell, Symmetry.player] at * <;> omega
  · exact ⟨_, _, first, last, image⟩
  · refine ⟨_, _, ?_, ?_, image⟩ <;> cases player <;> assumption

/-- The half turn keeps connections, swapping the axes swaps them, and the exchange gives them to the
other player. -/
theorem symmetric_connections (s : Symmetry) (on : OnBoard n b) :
    Connected n (b.map (s.move n)) (s.player player) (s.axis axis) ↔ Connected n b player axis := by
  refine ⟨fun connected => ?_, .map s on⟩
  have twice : (b.map (s.move n)).map (s.move n) = b := by
    rw [List.map_map]
    exact (List.map_congr_left fun m placed => by
      simp [Symmetry.move, s.cell_twice (on m placed)]).trans b.map_id
  have back := connected.map s fun _ image => by
    obtain ⟨m, placed, rfl⟩ := List.mem_map.1 image
    exact s.cell_on_board (on m placed)
  rwa [twice, s.player_twice, s.axis_twice] at back

theorem joined_map (s : Symmetry) (on : OnBoard n b) :
    Joined n (b.map (s.move n)) player ↔ Joined n b (s.player player) := by
  constructor <;> rintro ⟨axis, path⟩
  · exact ⟨s.axis axis, (symmetric_connections s on).1 (by simpa using path)⟩
  · exact ⟨s.axis axis, by simpa using path.map s on⟩

theorem Game.on_board (game : Game n moves p) : OnBoard n moves :=
  fun m placed => mem_square.1 (game.invariant.2.2.1.1 m placed)

theorem Game.map (s : Symmetry) (game : Game n moves p) : ∃ q, Game n (moves.map (s.move n)) q := by
  induction game with
  | start => exact ⟨_, .start⟩
  | @play moves p move _ game played ih =>
    obtain ⟨q, image⟩ := ih
    have legal := (play_eq_some.1 played).1
    have live := (mem_legalMoves.1 legal).1
    have nobody := nobody_iff.1 (game.invariant.2.2.2.1 live)
    have imageLive := image.invariant.2.2.2.2 (nobody_iff.2 fun player => by
      simp [joined_map s game.on_board, nobody])
    obtain ⟨on, empty, opens, differs⟩ := (legal_placements game live).1 legal
    refine ⟨_, image.play (play_eq_some.2 ⟨(legal_placements image imageLive).2
      ⟨s.cell_on_board on, fun _ mapped same => ?_, fun none => ?_, fun last isLast even same => ?_⟩, rfl⟩)⟩
    · obtain ⟨m, placed, rfl⟩ := List.mem_map.1 mapped
      have same := congrArg (s.cell n) same
      simp only [Symmetry.move, s.cell_twice on, s.cell_twice (game.on_board m placed)] at same
      exact empty m placed same
    · rcases opens (by simpa using none) with kind | kind <;> cases s <;>
        simp [Symmetry.move, kind, Symmetry.stone]
    · simp only [List.head?_map, Option.mem_def, Option.map_eq_some_iff] at isLast
      obtain ⟨last, isLast, rfl⟩ := isLast
      exact differs last isLast (by simpa using even)
        (by simpa [Symmetry.move] using congrArg s.stone same)

/-- Each symmetry maps a game to a game. If both players are joined the mover has won in both games.
Otherwise the winner is mapped too: the same one, except under `exchange`. -/
theorem symmetric_games (s : Symmetry) (game : Game n moves p) :
    ∃ q, Game n (moves.map (s.move n)) q ∧
      ((∀ player, Joined n moves player) → q.winner = p.winner) ∧
      ((¬ ∀ player, Joined n moves player) → q.winner = p.winner.map s.player) := by
  obtain ⟨q, image⟩ := game.map s
  refine ⟨q, image, ?_⟩
  cases moves with
  | nil => cases game; cases image; exact ⟨fun _ => rfl, fun _ => rfl⟩
  | cons move earlier =>
    have won := (first_connection_ends_game game).2
    have imageWon := (first_connection_ends_game image).2
    have joined := fun player => joined_map (player := player) s game.on_board
    simp only [List.map_cons] at joined
    simp only [joined, List.length_map] at imageWon
    constructor
    · exact fun both => Option.ext fun player => by simp [won, imageWon, both]
    · refine fun notBoth => Option.ext fun player => ?_
      have mapped : p.winner.map s.player = some player ↔ p.winner = some (s.player player) := by
        cases p.winner <;> simp; constructor <;> rintro rfl <;> simp
      have notBoth : ¬ (Joined n (move :: earlier) .white ∧ Joined n (move :: earlier) .black) :=
        fun ⟨_, _⟩ => notBoth fun player => by cases player <;> assumption
      rw [mapped, won, imageWon]
      cases s <;> cases player <;> simp only [Symmetry.player, Player.other] <;> grind

end DualHex
