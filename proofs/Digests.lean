import Model.DualHex
import Model.Annuvin

/-! The model's side of `compare.rs`. Each request is a line of numbers, and each reply one digest.

| Request | Digest of |
| --- | --- |
| `0 SIZE MOVE…` | The DualHex position after those moves, with every successor |
| `1 READING PLAYER LEFT ENEMY_LEFT MOVING OWN_COUNT CELL…` | That Annuvin position, with every successor |
| `2 SIZE MOVE…`, `3 READING MOVE…` | Each position of that game, with its legal moves |

A cell is `32 y + x`. Lists are added up, so that their order does not matter. -/

def mix (key : UInt64) (value : Nat) : UInt64 :=
  let bits := (key ^^^ value.toUInt64) * 0xBF58476D1CE4E5B9 + 1
  (bits ^^^ (bits >>> 29)) * 0x94D049BB133111EB

@[inline] def total {α : Type} (items : List α) (digest : α → UInt64) : UInt64 :=
  items.foldl (fun sum item => sum + digest item) 0

def cellCode (cell : Cell) : Nat := 32 * cell.2 + cell.1

def cellOf (code : Nat) : Cell := (code % 32, code / 32)

def playerCode : Option Player → Nat
  | some .white => 0 | some .black => 1 | none => 2

/-- What the comparison needs of a game. -/
structure Rules (P M : Type) where
  legalMoves : P → List M
  after : P → M → P
  play : P → M → Option P
  state : P → UInt64
  code : M → Nat
  ofCode : Nat → M

variable {P M : Type}

@[inline] def Rules.withSuccessors (rules : Rules P M) (p : P) : UInt64 :=
  rules.state p + total (rules.legalMoves p) fun move => mix (rules.state (rules.after p move)) (rules.code move)

@[inline] def Rules.game (rules : Rules P M) (start : P) (codes : List Nat) : Option UInt64 := do
  let look (key : UInt64) (p : P) :=
    mix key 0 + rules.state p + total (rules.legalMoves p) (mix 0 ∘ rules.code)
  let (_, key) ← codes.foldlM (init := (start, look 0 start)) fun (p, key) code => do
    let next ← rules.play p (rules.ofCode code)
    pure (next, look key next)
  pure key

namespace DualHex

def Stone.code : Stone → Nat
  | whiteDisc => 0 | whiteCross => 1 | blackDisc => 2 | blackCross => 3

def Move.code (move : Move) : Nat := 4 * cellCode move.cell + move.stone.code

def Move.ofCode (code : Nat) : Move :=
  ⟨match code % 4 with | 0 => .whiteDisc | 1 => .whiteCross | 2 => .blackDisc | _ => .blackCross,
    cellOf (code / 4)⟩

def Position.state (p : Position) : UInt64 :=
  let first := if p.gameOver || p.placed.length % 2 = 1 then none else p.placed.head?
  [first.elim 4 (·.stone.code), playerCode p.mover, playerCode p.winner].foldl mix
    (total p.placed (mix 1 ·.code))

@[inline] def rules : Rules Position Move :=
  ⟨Position.legalMoves, Position.after, Position.play, Position.state, Move.code, Move.ofCode⟩

end DualHex

namespace Annuvin

def Move.code : Move → Nat
  | .stop => 0
  | .pass => 1
  | .leg src dst captures => 2 + 2 * (256 * cellCode src + cellCode dst) + captures.toNat

def Move.ofCode : Nat → Move
  | 0 => .stop
  | 1 => .pass
  | code + 2 => .leg (cellOf (code / 512)) (cellOf (code / 2 % 256)) (code % 2 = 1)

def Position.state (p : Position) : UInt64 :=
  let t := p.table
  let stones := total t.own.stones (mix 1 ∘ cellCode) + total t.enemy.stones (mix 257 ∘ cellCode)
  let outcome := match p.outcome with | some (.win player) => playerCode player | none => 2 | _ => 3
  -- The crate counts turns begun and moves played, and only in Ludii's reading.
  let counts := if p.reading = .ludii then 16384 * (p.turn - t.moving.isNone.toNat) + p.move - 1 else 0
  let budgets := mix (mix (mix stones t.own.left) t.enemy.left) (t.moving.elim 255 cellCode)
  mix (mix (mix (mix budgets (playerCode t.player)) (playerCode p.mover)) outcome) counts

@[inline] def rules : Rules Position Move :=
  ⟨Position.legalMoves, Position.after, Position.play, Position.state, Move.code, Move.ofCode⟩

def readingOf (code : Nat) : Reading := if code = 0 then .published else .ludii

/-- A table as a position. It is over if the other player has won, or one move into a turn if a stone
is on its way. -/
def setUp (reading : Reading) (table : Table) : Position :=
  let won := winTiming reading table.moving.isNone && table.hasWon table.player.other
  { reading, table, move := 1 + table.moving.isSome.toNat
    outcome := if won then some (.win table.player.other) else none }

end Annuvin

def answer : List Nat → Option UInt64
  | 0 :: size :: codes => DualHex.rules.withSuccessors <|
    match codes.reverse.map DualHex.Move.ofCode with
    | [] => DualHex.start size
    | last :: placed => DualHex.Position.after { size, placed } last
  | 1 :: reading :: player :: left :: enemyLeft :: moving :: count :: cells =>
    let (own, enemy) := (cells.map cellOf).splitAt count
    Annuvin.rules.withSuccessors <| Annuvin.setUp (Annuvin.readingOf reading)
      ⟨if player = 0 then .white else .black, ⟨own, left⟩, ⟨enemy, enemyLeft⟩,
        if moving = 255 then none else cellOf moving⟩
  | 2 :: size :: codes => DualHex.rules.game (DualHex.start size) codes
  | 3 :: reading :: codes => Annuvin.rules.game (Annuvin.start (Annuvin.readingOf reading)) codes
  | _ => none

/-- The numbers of a line, each of which a space or the line's end follows. -/
def numbers (line : String) : List Nat :=
  let step := fun (found, value) (letter : Char) =>
    if letter.isDigit then (found, 10 * value + letter.toNat - 48) else (value :: found, 0)
  (line.foldl step ([], 0)).1.reverse

def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    output.putStrLn ((answer (numbers line)).elim "refused" toString)
