//! A stable merge sort that asks for one comparison at a time, and whose state fits in four integers.
//!
//! The list is halved down to pairs. The halvings form a binary tree, numbered from 1 at the root, whose nodes are
//! merged children first. A merge begins by probing backwards through its left half, at doubling distances, for the
//! elements that are already in place: a list that is nearly in order takes about one comparison for each element.

/// The sort of the first `len` items of a slice. The `len / 2` items after them are its spare room.
pub struct Merge {
    len: usize,
    /// The node being merged; 0 when the list is sorted.
    node: usize,
    /// How far the next probe is from the right half; 0 once the halves are being merged.
    reach: usize,
    /// The next place to fill. While probing, where the left half starts.
    out: usize,
    /// The next element of each half. What remains of the left one is in the spare room.
    left: usize,
    right: usize,
    end: usize,
    /// Whether every answer so far was "less".
    unanimous: bool,
}

impl Merge {
    /// Begins a sort of at least two items.
    pub fn new(len: usize) -> Self {
        let mut merge = Self { len, node: 0, reach: 0, out: 0, left: 0, right: 0, end: 0, unanimous: true };
        merge.enter(len.next_power_of_two() / 2);
        merge
    }

    /// How many items the slice must have. The last is never written.
    pub fn room(len: usize) -> usize {
        len + len / 2 + 1
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_unanimous(&self) -> bool {
        self.unanimous
    }

    /// The two items of which the sort must know whether the first is less, or none when it is complete.
    #[inline(always)]
    pub fn question(&self) -> Option<(usize, usize)> {
        (self.node != 0).then(|| (self.right, if self.reach == 0 { self.left } else { self.probed() }))
    }

    #[inline(always)]
    fn probed(&self) -> usize {
        self.right.saturating_sub(self.reach).max(self.out)
    }

    /// Takes the answer to [`Merge::question`].
    #[inline(always)]
    pub fn answer<T: Copy>(&mut self, items: &mut [T], less: bool) {
        self.unanimous &= less;
        if self.reach == 0 {
            return self.take(items, less);
        }
        let probed = self.probed();
        if less && probed > self.out {
            self.reach *= 2;
            return;
        }
        self.out = probed + usize::from(!less);
        if self.out == self.right {
            return self.leave();
        }
        let known_less = less || self.out + self.reach / 2 == self.right;
        items.copy_within(self.out..self.right, self.len);
        (self.reach, self.left) = (0, self.len);
        if known_less {
            self.take(items, true);
        }
    }

    /// Puts the next element of one half in place.
    #[inline(always)]
    fn take<T: Copy>(&mut self, items: &mut [T], from_right: bool) {
        items[self.out] = items[if from_right { self.right } else { self.left }];
        self.out += 1;
        self.right += usize::from(from_right);
        self.left += usize::from(!from_right);
        if self.out == self.right || self.right == self.end {
            items.copy_within(self.left..self.left + self.right - self.out, self.out);
            self.leave();
        }
    }

    #[inline(always)]
    fn leave(&mut self) {
        self.enter(self.after(self.node));
    }

    /// After a right child comes its parent, and after a left one the first pair under its sibling.
    #[inline(always)]
    fn after(&self, node: usize) -> usize {
        if node % 2 == 1 { node / 2 } else { (node + 1) << ((self.len - 1).ilog2() - node.ilog2()) }
    }

    /// Begins the first merge from `node` on that has two halves.
    #[inline(always)]
    fn enter(&mut self, mut node: usize) {
        while let Some(depth) = node.checked_ilog2() {
            let first_half = 2 * (node as u64 - (1 << depth));
            let boundary = |half: u64| (((first_half + half) * self.len as u64) >> (depth + 1)) as usize;
            let (start, middle, end) = (boundary(0), boundary(1), boundary(2));
            if start < middle && middle < end {
                (self.reach, self.out, self.right, self.end) = (1, start, middle, end);
                break;
            }
            node = self.after(node);
        }
        self.node = node;
    }

    #[inline(always)]
    pub fn to_words(&self) -> [i64; 4] {
        let Self { len, node, reach, out, left, right, end, unanimous } = *self;
        let join = |high: usize, low: usize| (high as i64) << 32 | low as i64;
        [join(len, node), join(reach, out), join(left, right), join(end, unanimous.into())]
    }

    #[inline(always)]
    pub fn from_words([first, second, third, fourth]: [i64; 4]) -> Self {
        let split = |word: i64| ((word >> 32) as usize, word as u32 as usize);
        let ((len, node), (reach, out)) = (split(first), split(second));
        let ((left, right), (end, unanimous)) = (split(third), split(fourth));
        Self { len, node, reach, out, left, right, end, unanimous: unanimous != 0 }
    }
}
