/-! Players, cells and chains. -/

inductive Player | white | black
  deriving DecidableEq

def Player.other : Player → Player
  | white => black
  | black => white

/-- Column and row, from zero: `(4, 2)` is e3. -/
abbrev Cell := Nat × Nat

/-- The cells whose column and row are below `n`. -/
def square (n : Nat) : List Cell :=
  (List.range n).flatMap fun y => (List.range n).map fun x => (x, y)

/-- The six neighbours: (±1, 0), (0, ±1), (+1, +1) and (−1, −1). -/
def Adjacent (p q : Cell) : Prop :=
  (q.1 = p.1 + 1 ∧ q.2 = p.2) ∨ (p.1 = q.1 + 1 ∧ q.2 = p.2) ∨
  (q.1 = p.1 ∧ q.2 = p.2 + 1) ∨ (q.1 = p.1 ∧ p.2 = q.2 + 1) ∨
  (q.1 = p.1 + 1 ∧ q.2 = p.2 + 1) ∨ (p.1 = q.1 + 1 ∧ p.2 = q.2 + 1)

instance : DecidableRel Adjacent := fun _ _ => by unfold Adjacent; infer_instance

def distance (p q : Cell) : Nat :=
  let dx : Int := p.1 - q.1
  let dy : Int := p.2 - q.2
  max (max dx.natAbs dy.natAbs) (dx - dy).natAbs

/-- `Path Next S p q`: cells of `S`, each `Next` to the one before, lead from `p` to `q`. -/
inductive Path (Next : Cell → Cell → Prop) (S : Cell → Prop) (p : Cell) : Cell → Prop
  | single : S p → Path Next S p p
  | step {q r} : Path Next S p q → Next q r → S r → Path Next S p r

set_option wf.preprocess false in
/-- A breadth-first search from `frontier` through `unseen`. -/
def reaches (goal : Cell → Bool) : (frontier unseen : List Cell) → Bool
  | [], _ => false
  | p :: frontier, unseen =>
    goal p ||
      reaches goal (frontier ++ unseen.filter (Adjacent p ·)) (unseen.filter (¬ Adjacent p ·))
termination_by frontier unseen => frontier.length + unseen.length
decreasing_by
  have := List.length_eq_countP_add_countP (l := unseen) (Adjacent p ·)
  simp_all [List.countP_eq_length_filter]
  omega

/-- Whether a chain of `stones` leads from a `start` cell to a `goal` cell. -/
def joins (stones : List Cell) (start goal : Cell → Bool) : Bool :=
  reaches goal (stones.filter start) (stones.filter (!start ·))
