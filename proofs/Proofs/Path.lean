import Model.Grid

/-! Facts about paths, and that the model's search finds exactly them. -/

variable {Next Next' : Cell → Cell → Prop} {S T : Cell → Prop} {p q r : Cell}

instance : Std.Symm Adjacent := ⟨fun _ _ h => by unfold Adjacent at *; omega⟩

theorem mem_square {n : Nat} : p ∈ square n ↔ p.1 < n ∧ p.2 < n := by
  obtain ⟨x, y⟩ := p
  simp [square]
  grind

namespace Path

theorem first (h : Path Next S p q) : S p := by induction h <;> assumption

theorem last (h : Path Next S p q) : S q := by cases h <;> assumption

theorem trans (h : Path Next S p q) (k : Path Next S q r) : Path Next S p r := by
  induction k with
  | single => exact h
  | step _ next inside ih => exact ih.step next inside

theorem symm [Std.Symm Next] (h : Path Next S p q) : Path Next S q p := by
  induction h with
  | single inside => exact .single inside
  | step h next inside ih =>
    exact ((Path.single inside).step (Std.Symm.symm _ _ next) h.last).trans ih

/-- A map that keeps neighbours next to each other takes paths to paths. -/
theorem map (f : Cell → Cell) (keeps : ∀ p q, S p → S q → Next p q → Next' (f p) (f q))
    (into : ∀ p, S p → T (f p)) (h : Path Next S p q) : Path Next' T (f p) (f q) := by
  induction h with
  | single inside => exact .single (into _ inside)
  | step h next inside ih => exact ih.step (keeps _ _ h.last inside next) (into _ inside)

theorem mono (into : ∀ p, S p → T p) (h : Path Next S p q) : Path Next T p q :=
  h.map id (fun _ _ _ _ next => next) into

/-- A path either avoids the cell `c`, or passes through it. -/
theorem avoids_or_visits (c : Cell) (h : Path Next S p q) :
    Path Next (fun x => S x ∧ x ≠ c) p q ∨ (Path Next S p c ∧ Path Next S c q) := by
  induction h with
  | single inside =>
    by_cases here : p = c
    · subst here; exact .inr ⟨.single inside, .single inside⟩
    · exact .inl (.single ⟨inside, here⟩)
  | @step q r h next inside ih =>
    by_cases here : r = c
    · subst here; exact .inr ⟨h.step next inside, .single inside⟩
    · exact ih.imp (·.step next ⟨inside, here⟩) fun ⟨before, after⟩ => ⟨before, after.step next inside⟩

end Path

theorem reaches_iff (goal : Cell → Bool) (frontier unseen : List Cell) :
    reaches goal frontier unseen ↔
      ∃ p ∈ frontier, ∃ q, goal q ∧ Path Adjacent (fun c => c ∈ frontier ∨ c ∈ unseen) p q := by
  induction frontier, unseen using reaches.induct with
  | case1 => simp [reaches]
  | case2 c frontier unseen ih =>
    rw [reaches, Bool.or_eq_true]
    rw [ih]
    constructor
    · rintro (found | ⟨p, queued, q, found, path⟩)
      · exact ⟨c, by simp, c, found, .single (by simp)⟩
      · have path := path.mono (T := fun x => x ∈ c :: frontier ∨ x ∈ unseen) (by grind)
        rcases List.mem_append.1 queued with old | new
        · exact ⟨p, by simp [old], q, found, path⟩
        · have next : Adjacent c p := by grind
          exact ⟨c, by simp, q, found, ((Path.single (by simp)).step next path.first).trans path⟩
    · rintro ⟨p, queued, q, found, path⟩
      -- Every cell of the path is `c`, or is still reached after `c` has been taken off.
      suffices q = c ∨ ∃ p ∈ frontier ++ unseen.filter (Adjacent c ·), Path Adjacent
          (fun x => x ∈ frontier ++ unseen.filter (Adjacent c ·) ∨ x ∈ unseen.filter (¬ Adjacent c ·))
          p q from
        this.imp (fun (same : q = c) => same ▸ found) fun ⟨p, queued, path⟩ => ⟨p, queued, q, found, path⟩
      clear found ih
      induction path with
      | single =>
        exact (List.mem_cons.1 queued).imp id fun old => ⟨p, by simp [old], .single (by simp [old])⟩
      | @step q r _ next inside ih =>
        by_cases here : r = c
        · exact .inl here
        rcases ih with rfl | ⟨p, queued, path⟩
        · exact .inr ⟨r, by grind, .single (by grind)⟩
        · exact .inr ⟨p, queued, path.step next (by grind)⟩

theorem joins_iff (stones : List Cell) (start goal : Cell → Bool) :
    joins stones start goal ↔ ∃ p q, start p ∧ goal q ∧ Path Adjacent (· ∈ stones) p q := by
  rw [joins, reaches_iff]
  constructor
  · rintro ⟨p, queued, q, found, path⟩
    exact ⟨p, q, by grind, found, path.mono (by grind)⟩
  · rintro ⟨p, q, starts, found, path⟩
    exact ⟨p, by have := path.first; grind, q, found, path.mono (by grind)⟩
