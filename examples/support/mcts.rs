//! Monte Carlo tree search for any of the games, on the public API alone.
//!
//! Two things differ from a search for chess or Hex. A turn can be several moves, so each node
//! records who moved into it and is scored for that player, and nothing is negated by depth. And
//! `annuvin` need not end, so every playout has a cap.

use hexrules::{Game, GameName, Outcome, Player};

const EXPLORATION: f64 = 0.6;
const LONGEST_PLAYOUT: u32 = 700;

struct Node<G: Game> {
    /// The move that leads here and who made it; `None` at the root.
    arrival: Option<(G::Move, Player)>,
    children: Vec<usize>,
    /// How many legal moves have no child yet.
    untried: usize,
    /// Where in the move list expansion starts, so that a short search does not favour `a1`.
    offset: usize,
    visits: f64,
    score: f64,
}

impl<G: Game> Node<G> {
    fn new(arrival: Option<(G::Move, Player)>, position: &G, random: u64) -> Self {
        let untried = position.legal_moves().len();
        let offset = random as usize % untried.max(1);
        Self { arrival, children: Vec::new(), untried, offset, visits: 0.0, score: 0.0 }
    }
}

/// The best move found in a tree of this many nodes. It is `None` if the game is over.
pub fn best_move<G: Game>(
    root: &G,
    nodes: u32,
    random: &mut impl FnMut() -> u64,
) -> Option<G::Move> {
    let win = Outcome::Win(root.mover()?);
    let wins_now = |&mv: &G::Move| root.play(mv).is_ok_and(|next| next.outcome() == Some(win));
    if let Some(mv) = root.legal_moves().find(wins_now) {
        return Some(mv);
    }
    let mut tree = vec![Node::new(None, root, random())];
    // DualHex plays 16 games side by side for the price of a few. Annuvin gains nothing that way.
    let batch = if matches!(root.game(), GameName::DualHex(_)) { 16 } else { 1 };
    for _ in 0..nodes.max(1) {
        let (path, leaf) = descend(&mut tree, *root, random)?;
        let tally = leaf.playouts(batch, LONGEST_PLAYOUT, &mut *random);
        for index in path {
            let node = &mut tree[index];
            node.visits += batch as f64;
            if let Some((_, mover)) = node.arrival {
                // A game that nobody wins counts a half.
                node.score += (batch + tally.wins(mover) - tally.wins(!mover)) as f64 / 2.0;
            }
        }
    }
    let best = tree[0]
        .children
        .iter()
        .map(|&child| &tree[child])
        .max_by(|a, b| a.score.total_cmp(&b.score));
    Some(best?.arrival?.0)
}

/// Follows the most promising moves, and adds one node. Returns the path and where it ends.
fn descend<G: Game>(
    tree: &mut Vec<Node<G>>,
    mut position: G,
    random: &mut impl FnMut() -> u64,
) -> Option<(Vec<usize>, G)> {
    let mut path = vec![0];
    let mut at = 0;
    while let Some(mover) = position.mover() {
        if tree[at].untried > 0 {
            tree[at].untried -= 1;
            let mut moves = position.legal_moves();
            let mv = moves.nth((tree[at].offset + tree[at].untried) % moves.len())?;
            position.play_in_place(mv).ok()?;
            let child = tree.len();
            tree.push(Node::new(Some((mv, mover)), &position, random()));
            tree[at].children.push(child);
            path.push(child);
            break;
        }
        let log_visits = tree[at].visits.ln();
        let promise = |&child: &usize| {
            let Node { score, visits, .. } = tree[child];
            (child, score / visits + EXPLORATION * (log_visits / visits).sqrt())
        };
        at = tree[at].children.iter().map(promise).max_by(|a, b| a.1.total_cmp(&b.1))?.0;
        position.play_in_place(tree[at].arrival?.0).ok()?;
        path.push(at);
    }
    Some((path, position))
}
