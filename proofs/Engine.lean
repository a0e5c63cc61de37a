import Model.DualHex
import Model.Annuvin

/-! The model as an engine for the protocol in `spec/protocol.md`. This file adds only notation:
every answer comes from the definitions that the theorems are about. -/

def Player.name : Player → String
  | .white => "white"
  | .black => "black"

def cellName (cell : Cell) : String := s!"{Char.ofNat ('a'.toNat + cell.1)}{cell.2 + 1}"

def DualHex.Move.name (move : DualHex.Move) : String :=
  let kind := match move.stone with
    | .whiteDisc => "WD" | .whiteCross => "WX" | .blackDisc => "BD" | .blackCross => "BX"
  s!"{kind}@{cellName move.cell}"

def Annuvin.Move.name : Annuvin.Move → String
  | .leg src dst captures => s!"{cellName src}{if captures then "x" else "-"}{cellName dst}"
  | .stop => "stop"
  | .pass => "pass"

inductive Game
  | dualhex (position : DualHex.Position)
  | annuvin (position : Annuvin.Position)

def Game.start : List String → Option Game
  | ["dualhex", size] => (size.toNat?.filter fun n => 1 ≤ n ∧ n ≤ 26).map (.dualhex ∘ DualHex.start)
  | ["annuvin"] => some (.annuvin (Annuvin.start .published))
  | ["annuvin-ludii"] => some (.annuvin (Annuvin.start .ludii))
  | _ => none

def Game.legalMoves : Game → List String
  | .dualhex p => p.legalMoves.map (·.name)
  | .annuvin p => p.legalMoves.map (·.name)

def Game.play (word : String) : Game → Option Game
  | .dualhex p => (p.legalMoves.find? (·.name = word) >>= p.play).map .dualhex
  | .annuvin p => (p.legalMoves.find? (·.name = word) >>= p.play).map .annuvin

def Game.mover : Game → Option Player
  | .dualhex p => p.mover
  | .annuvin p => p.mover

def Game.outcome : Game → Option String
  | .dualhex p => p.winner.map (·.name)
  | .annuvin p => p.outcome.map fun | .win player => player.name | .draw => "draw"

def perft {P M : Type} (moves : P → List M) (play : P → M → Option P) : Nat → P → Nat
  | 0, _ => 1
  | 1, p => (moves p).length
  | depth + 1, p => (((moves p).filterMap (play p)).map (perft moves play depth)).sum

def Game.perft (depth : Nat) : Game → Nat
  | .dualhex p => _root_.perft DualHex.Position.legalMoves DualHex.Position.play depth p
  | .annuvin p => _root_.perft Annuvin.Position.legalMoves Annuvin.Position.play depth p

/-- The game after a command, and the reply; `none` refuses it. `perft D` serves the vectors. -/
def answer (game : Game) : List String → Option (Game × String)
  | "new_game" :: name => (Game.start name).map (·, "")
  | ["legal_moves"] => some (game, " ".intercalate game.legalMoves)
  | ["play", word] => (game.play word).map (·, "")
  | ["to_move"] => some (game, game.mover.elim "none" (·.name))
  | ["outcome"] => some (game, game.outcome.getD "none")
  | ["perft", depth] => depth.toNat?.map fun depth => (game, toString (game.perft depth))
  | ["quit"] => some (game, "")
  | _ => none

def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  let mut game := Game.dualhex (DualHex.start 9)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let words := (line.trimAscii.copy.splitOn " ").filter (· ≠ "")
    if words.isEmpty then continue
    match answer game words with
    | some (next, reply) => game := next; output.putStr s!"= {reply}\n\n"
    | none => output.putStr "? refused\n\n"
    output.flush
    if words = ["quit"] then break
