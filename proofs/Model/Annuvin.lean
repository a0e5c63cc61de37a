import Model.Grid

/-! Annuvin, in both readings. Each rule has its name from `spec/annuvin.md`. -/
namespace Annuvin

inductive Reading | published | ludii
  deriving DecidableEq

inductive Outcome | win (player : Player) | draw
  deriving DecidableEq

inductive Move | leg (src dst : Cell) (captures : Bool) | stop | pass
  deriving DecidableEq

/-- One player's stones, and their counter: what they have left to spend. -/
structure Side where
  stones : List Cell
  left : Nat
  deriving DecidableEq

/-- The stones and the turn, seen by the player whose turn it is. -/
structure Table where
  player : Player
  own : Side
  enemy : Side
  /-- In the middle of a turn, the stone that is on its way. -/
  moving : Option Cell
  deriving DecidableEq

def board : List Cell := (square 7).filter fun (x, y) => x ≤ y + 3 ∧ y ≤ x + 3

def setup : Table where
  player := .white
  own := ⟨[(6, 4), (5, 5), (6, 5), (4, 6), (5, 6), (6, 6)], 1⟩
  enemy := ⟨[(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (0, 2)], 1⟩
  moving := none

def budget (side : Side) : Nat := 7 - side.stones.length

/-- Whether a leg from `src` may end on `dst`. -/
def leg (reading : Reading) (t : Table) (src dst : Cell) : Bool :=
  distance src dst ≤ t.own.left && dst ∉ t.own.stones &&
    match reading with
    | .published => t.moving = none || dst ∈ t.enemy.stones
    | .ludii =>
      (src.1 = dst.1 || src.2 = dst.2 || src.1 + dst.2 = dst.1 + src.2) &&
        t.enemy.stones.all fun e => e = dst || distance src dst < distance src e + distance e dst

def legs (reading : Reading) (t : Table) : List Move :=
  (t.moving.elim t.own.stones ([·])).flatMap fun src =>
    (board.filter (leg reading t src)).map fun dst => .leg src dst (dst ∈ t.enemy.stones)

/-- The table after a leg. It removes any enemy on `dst`, whose owner's counter gains one. -/
def capture (t : Table) (src dst : Cell) : Table where
  player := t.player
  own := ⟨dst :: t.own.stones.erase src, t.own.left - distance src dst⟩
  enemy := ⟨t.enemy.stones.erase dst, t.enemy.left + if dst ∈ t.enemy.stones then 1 else 0⟩
  moving := some dst

/-- Whether the turn goes on, on the table after a leg to an empty cell. -/
def quietLeg : Reading → Table → Bool
  | .published, _ => false
  | .ludii, t => 0 < t.own.left

/-- Whether the turn goes on, on the table after a capture. -/
def captureChain : Reading → Table → Bool
  | .published, t => legs .published t ≠ []
  | .ludii, t => 0 < t.own.left

def pass (reading : Reading) (t : Table) : Bool := reading = .ludii ∧ legs reading t = []

/-- The counter that a player keeps when their turn ends. -/
def staleBudget (passed : Bool) (side : Side) : Nat := if passed then side.left else budget side

def endTurn (passed : Bool) (t : Table) : Table :=
  ⟨t.player.other, t.enemy, ⟨t.own.stones, staleBudget passed t.own⟩, none⟩

def Table.moves (reading : Reading) (t : Table) : List Move :=
  legs reading t ++ (if reading = .published ∧ t.moving ≠ none then [.stop] else []) ++
    if pass reading t then [.pass] else []

def Table.after (reading : Reading) (t : Table) : Move → Table
  | .stop => endTurn false t
  | .pass => endTurn true t
  | .leg src dst captures =>
    let moved := capture t src dst
    if (if captures then captureChain else quietLeg) reading moved then moved
    else endTurn false moved

def Table.side (t : Table) (player : Player) : Side := if player = t.player then t.own else t.enemy

def elimination (enemy : Side) : Bool := enemy.stones = []

def flawlessWin (own enemy : Side) : Bool := own.stones.length = 6 ∧ enemy.stones.length = 1

def Table.hasWon (t : Table) (player : Player) : Bool :=
  elimination (t.side player.other) || flawlessWin (t.side player) (t.side player.other)

def winTiming (reading : Reading) (turnEnded : Bool) : Bool := reading = .published || turnEnded

/-- Whether move number `move`, played in turn number `turn`, draws a game that it does not win. -/
def drawLimits (reading : Reading) (turn move : Nat) : Bool :=
  reading = .ludii ∧ (2500 ≤ turn ∨ 10000 ≤ move)

structure Position where
  reading : Reading
  table : Table := setup
  /-- The numbers of the current turn and of the next move, from 1. -/
  turn : Nat := 1
  move : Nat := 1
  outcome : Option Outcome := none

def start (reading : Reading) : Position := { reading }

def Position.gameOver (p : Position) : Bool := p.outcome.isSome

def Position.mover (p : Position) : Option Player :=
  if p.gameOver then none else some p.table.player

def Position.legalMoves (p : Position) : List Move :=
  if p.gameOver then [] else p.table.moves p.reading

/-- The position after a move, if that is legal. -/
@[simp] def Position.after (p : Position) (move : Move) : Position :=
  let table := p.table.after p.reading move
  let turnEnded := table.moving.isNone
  { p with
    table
    turn := if turnEnded then p.turn + 1 else p.turn
    move := p.move + 1
    outcome :=
      if winTiming p.reading turnEnded && table.hasWon p.table.player then
        some (.win p.table.player)
      else if drawLimits p.reading p.turn p.move then some .draw
      else none }

def Position.play (p : Position) (move : Move) : Option Position :=
  if move ∈ p.legalMoves then some (p.after move) else none

end Annuvin
