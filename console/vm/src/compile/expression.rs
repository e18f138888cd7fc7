//! Compiles expressions for their values.

use super::function::Compiler;
use crate::Value;
use crate::opcode::{Count, Op, Operand, Reg, Text};
use crate::syntax::Parsed;
use crate::syntax::ast::{Binary, Expr, Link, Literal, Suffix, Variable};

impl<'a> Compiler<'a> {
    /// A constant, a local's own register, or a new register that holds the value.
    pub fn operand(&mut self, expr: Expr<'a>) -> Parsed<Operand> {
        Ok(match expr {
            Expr::Literal(Literal::Const(value)) => Operand::Const(value),
            Expr::Literal(Literal::Text(text)) if self.is_short(text) => Operand::Text(text),
            Expr::Variable(Variable::Local(id), _) if !self.local(id).captured => Operand::Reg(self.register_of(id)),
            Expr::Paren(inner) => self.operand(*inner)?,
            _ => Operand::Reg(self.push(expr)?),
        })
    }

    /// A local's own register, or a new one that holds the value.
    pub fn register(&mut self, expr: Expr<'a>) -> Parsed<Reg> {
        let operand = self.operand(expr)?;
        self.in_register(operand)
    }

    pub fn in_register(&mut self, operand: Operand) -> Parsed<Reg> {
        if let Operand::Reg(reg) = operand { Ok(reg) } else { self.push_operand(operand) }
    }

    pub fn push_operand(&mut self, from: Operand) -> Parsed<Reg> {
        let to = self.free();
        self.emit(Op::Move { to, from });
        self.hold(to, 1).map(|()| to)
    }

    /// A new register that holds the value.
    pub fn push(&mut self, expr: Expr<'a>) -> Parsed<Reg> {
        let to = self.free();
        self.store(expr, to).map(|()| to)
    }

    /// Leaves the value in `to`: the first free register, which it takes, or a local, which it writes last of all.
    pub fn store(&mut self, expr: Expr<'a>, to: Reg) -> Parsed<()> {
        let base = self.free();
        match expr {
            Expr::Literal(Literal::Text(text)) if !self.is_short(text) => {
                let index = self.long_text(text);
                self.emit(Op::LoadText { to, index });
            }
            Expr::Literal(_) => self.operand(expr).map(|from| self.copy(to, from))?,
            Expr::Vararg => self.emit(Op::Vararg { to, count: Count::Fixed(1) }),
            Expr::Variable(variable, line) => {
                self.line = line;
                match variable {
                    Variable::Upvalue(index) => self.emit(Op::GetUpvalue { to, index }),
                    Variable::Local(id) if self.local(id).captured => {
                        self.emit(Op::GetBox { to, cell: self.register_of(id) });
                    }
                    Variable::Local(id) => self.copy(to, Operand::Reg(self.register_of(id))),
                }
            }
            Expr::Global { env: &Expr::Variable(Variable::Upvalue(env), _), name, line } if self.is_short(name) => {
                self.line = line;
                self.emit(Op::GetGlobal { to, env, name });
            }
            Expr::Global { env, name, line } => {
                let table = self.register(*env)?;
                self.index(to, table, Expr::text(name), line)?;
            }
            Expr::Function(function) => {
                let proto = self.proto(function)?;
                self.line = function.line;
                self.emit(Op::Closure { to, proto, upvalues: function.upvalues.len() as u8 });
            }
            Expr::Table(entries, line) => self.table(entries, line, to)?,
            Expr::Paren(inner) => self.store(*inner, to)?,
            Expr::Unary(operator, operand, line) => {
                let from = self.register(*operand)?;
                self.line = line;
                self.emit(Op::Unary { operator, to, from });
            }
            Expr::Chain(_, [.., Link { operator: Binary::And | Binary::Or, .. }]) => {
                self.logical_value(expr)?;
                self.copy(to, Operand::Reg(base));
            }
            Expr::Chain(first, links) => self.chain(*first, links, to)?,
            Expr::Suffixed(primary, suffixes) => self.suffixed(*primary, suffixes, to, Some(Count::Fixed(1)))?,
        }
        self.hold(base, usize::from(to == base))
    }

    pub fn copy(&mut self, to: Reg, from: Operand) {
        if !matches!(from, Operand::Reg(from) if from == to) {
            self.emit(Op::Move { to, from });
        }
    }

    fn index(&mut self, to: Reg, table: Reg, key: Expr<'a>, line: u32) -> Parsed<()> {
        let key = self.operand(key)?;
        self.line = line;
        self.emit(Op::GetIndex { to, table, key });
        Ok(())
    }

    /// Both operands of a binary instruction, which has room for one constant.
    pub fn operand_pair(&mut self, left: Operand, right: Expr<'a>) -> Parsed<(Operand, Operand)> {
        let right = self.operand(right)?;
        let left = if matches!(right, Operand::Reg(_)) { left } else { Operand::Reg(self.in_register(left)?) };
        Ok((left, right))
    }

    /// Arithmetic, `..` and comparisons, from left to right.
    fn chain(&mut self, first: Expr<'a>, links: &'a [Link<'a>], result: Reg) -> Parsed<()> {
        let base = self.free();
        let mut left =
            if links[0].operator == Binary::Concat { Operand::Reg(self.push(first)?) } else { self.operand(first)? };
        for (at, link) in links.iter().enumerate() {
            let to = if at + 1 == links.len() { result } else { base };
            match link.operator {
                Binary::Arith(operator) => {
                    let (left, right) = self.operand_pair(left, link.right)?;
                    self.line = link.line;
                    self.emit(Op::Arith { operator, to, left, right });
                }
                Binary::Concat => self.concat(to, base, link)?,
                _ => self.comparison_value(to, base, left, link)?,
            }
            self.hold(base, 1)?;
            left = Operand::Reg(base);
        }
        Ok(())
    }

    /// Joins the value in `first` with all the operands of the `..` that `link` starts.
    fn concat(&mut self, to: Reg, first: Reg, link: &Link<'a>) -> Parsed<()> {
        let mut rest = link.right;
        while let Expr::Chain(head, [links @ .., Link { operator: Binary::Concat, right, .. }]) = rest {
            self.push(Expr::chain(head, links))?;
            rest = *right;
        }
        let last = self.push(rest)?;
        self.line = link.line;
        self.emit(Op::Concat { to, first, count: last.0 - first.0 + 1 });
        Ok(())
    }

    /// Indexing and calls. A call at the end gives `results` values, or is a tail call if that is none.
    fn suffixed(
        &mut self,
        primary: Expr<'a>,
        suffixes: &'a [Suffix<'a>],
        to: Reg,
        results: Option<Count>,
    ) -> Parsed<()> {
        let base = self.free();
        let mut current = self.register(primary)?;
        for (at, suffix) in suffixes.iter().enumerate() {
            let (to, results) = if at + 1 == suffixes.len() { (to, results) } else { (base, Some(Count::Fixed(1))) };
            match *suffix {
                Suffix::Index { key, line } => self.index(to, current, key, line)?,
                Suffix::Call { method, arguments, line } => {
                    self.callee(base, current, method, line)?;
                    let arguments = self.push_list(arguments, Reg(base.0 + 1))?;
                    self.line = line;
                    self.emit(results.map_or(Op::TailCall { base, arguments }, |results| Op::Call {
                        base,
                        arguments,
                        results,
                    }));
                    self.hold(base, 1)?;
                    self.copy(to, Operand::Reg(base));
                }
            }
            self.hold(base, 1)?;
            current = base;
        }
        Ok(())
    }

    /// Puts the function to call in `base` and, for a method, its object in the next register.
    fn callee(&mut self, base: Reg, object: Reg, method: Option<Text>, line: u32) -> Parsed<()> {
        if let Some(name) = method.filter(|&name| self.is_short(name)) {
            self.line = line;
            self.emit(Op::Method { to: base, object, name });
            return self.hold(base, 2);
        }
        self.copy(base, Operand::Reg(object));
        self.hold(base, 1)?;
        let Some(long_name) = method else { return Ok(()) };
        self.push_operand(Operand::Reg(base))?;
        self.index(base, base, Expr::text(long_name), line)?;
        self.hold(base, 2)
    }

    /// Pushes `results` values of a call or of `...`; none makes it a tail call.
    pub fn push_results(&mut self, expr: Expr<'a>, results: Option<Count>) -> Parsed<()> {
        let to = self.free();
        match expr {
            Expr::Suffixed(primary, suffixes) => self.suffixed(*primary, suffixes, to, results)?,
            _ => self.emit(Op::Vararg { to, count: results.unwrap_or(Count::Open) }),
        }
        self.hold(to, if let Some(Count::Fixed(count)) = results { count.into() } else { 0 })
    }

    /// Pushes every value of `list`, and gives how many there then are from `first` on.
    pub fn push_list(&mut self, list: &'a [Expr<'a>], first: Reg) -> Parsed<Count> {
        for (at, &expr) in list.iter().enumerate() {
            if at + 1 == list.len() && expr.is_open() {
                return self.push_results(expr, Some(Count::Open)).map(|()| Count::Open);
            }
            self.push(expr)?;
        }
        Ok(Count::Fixed(self.free().0 - first.0))
    }

    /// Evaluates all of `list` and leaves exactly `wanted` values. `name` may name the function or table at an index.
    pub fn push_exactly(&mut self, list: &'a [Expr<'a>], wanted: usize, name: impl Fn(&mut Self, usize)) -> Parsed<()> {
        let first = self.free();
        for (at, &expr) in list.iter().enumerate() {
            if at + 1 == list.len() && expr.is_open() {
                let missing = u8::try_from(wanted.saturating_sub(at)).unwrap_or(u8::MAX);
                self.push_results(expr, Some(Count::Fixed(missing)))?;
                return self.hold(first, wanted);
            }
            name(self, at);
            self.push(expr)?;
        }
        for _ in list.len()..wanted {
            self.push_operand(Operand::Const(Value::NIL))?;
        }
        self.hold(first, wanted)
    }
}
