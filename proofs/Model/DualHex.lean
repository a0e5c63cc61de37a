import Model.Grid

/-! DualHex. Each rule has its name from `spec/dualhex.md`. -/
namespace DualHex

inductive Stone | whiteDisc | whiteCross | blackDisc | blackCross
  deriving DecidableEq

inductive Axis | colour | shape

def Stone.countsFor : Stone → Axis → Player
  | whiteDisc, _ | whiteCross, .colour | blackDisc, .shape => .white
  | blackCross, _ | blackDisc, .colour | whiteCross, .shape => .black

structure Move where
  stone : Stone
  cell : Cell
  deriving DecidableEq

/-- The stones, latest first. -/
abbrev Board := List Move

def board (n : Nat) : List Cell := square n

/-- A player's sides are where this is 0 and `n - 1`: columns for White, rows for Black. -/
def sides : Player → Cell → Nat
  | .white, cell => cell.1
  | .black, cell => cell.2

/-- The cells open to a stone. -/
def stones (n : Nat) (b : Board) : List Cell :=
  (board n).filter fun cell => b.all (·.cell ≠ cell)

def opening : List Stone := [.whiteCross, .blackDisc]

/-- Who places the next stone when `placed` are on the board. -/
def turnOwner (placed : Nat) : Player :=
  if placed % 4 = 1 ∨ placed % 4 = 2 then .black else .white

/-- The kinds that may be placed next. A turn's second stone differs from its first. -/
def turn : Board → List Stone
  | [] => opening
  | last :: earlier =>
    [.whiteDisc, .whiteCross, .blackDisc, .blackCross].filter fun kind =>
      turnOwner earlier.length ≠ turnOwner (earlier.length + 1) ∨ kind ≠ last.stone

/-- The cells whose stones count for `player` on `axis`. -/
def owned (b : Board) (player : Player) (axis : Axis) : List Cell :=
  (b.filter (·.stone.countsFor axis = player)).map (·.cell)

/-- What a connection is: a path of such stones from one of the player's sides to the other. -/
def Connected (n : Nat) (b : Board) (player : Player) (axis : Axis) : Prop :=
  ∃ p q, sides player p = 0 ∧ sides player q + 1 = n ∧
    Path Adjacent (· ∈ owned b player axis) p q

/-- How a connection is found. `connects_iff` proves that it is the same thing. -/
def connects (n : Nat) (b : Board) (player : Player) (axis : Axis) : Bool :=
  joins (owned b player axis) (sides player · = 0) (sides player · + 1 = n)

def colourWin (n : Nat) (b : Board) (player : Player) : Bool := connects n b player .colour

def shapeWin (n : Nat) (b : Board) (player : Player) : Bool := connects n b player .shape

def moverPriority (mover : Player) (connected : Player → Bool) : Option Player :=
  if connected mover then some mover else if connected mover.other then some mover.other else none

/-- The winner, just after `mover` placed a stone. -/
def immediateEnd (n : Nat) (b : Board) (mover : Player) : Option Player :=
  moverPriority mover fun player => colourWin n b player || shapeWin n b player

structure Position where
  size : Nat
  placed : Board := []
  winner : Option Player := none

def start (n : Nat) : Position := { size := n }

def Position.gameOver (p : Position) : Bool := p.winner.isSome

def Position.mover (p : Position) : Option Player :=
  if p.gameOver then none else some (turnOwner p.placed.length)

def Position.legalMoves (p : Position) : List Move :=
  if p.gameOver then []
  else (stones p.size p.placed).flatMap fun cell => (turn p.placed).map (⟨·, cell⟩)

/-- The position after a move, if that is legal. -/
@[simp] def Position.after (p : Position) (move : Move) : Position :=
  { p with
    placed := move :: p.placed
    winner := immediateEnd p.size (move :: p.placed) (turnOwner p.placed.length) }

def Position.play (p : Position) (move : Move) : Option Position :=
  if move ∈ p.legalMoves then some (p.after move) else none

end DualHex
