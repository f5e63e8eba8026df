//! The textbook's recursion tree for a typed recurrence: the cost at each node, the sum of each
//! level, the height and the total.

mod sums;

use num_traits::{One, ToPrimitive};

use super::algebra::{Fraction, Polynomial, Surd, exact_log, tidy};
use super::formula::{Base, Expr, Linear, Operation, Rational, integer, n, ratio};
use super::problem::{Argument, LinearForm, Reading, Rule};
use super::solve::solve;
use crate::error::{Error, Result};
use crate::text::{Lang, RichText, msg};
use sums::{plain_product, plain_sum, power_of, with_powers_kept};

/// The levels that are worked out node by node, and the most nodes that one of them may have.
const LEVELS: usize = 4;
const WIDEST_LEVEL: usize = 1024;

pub(crate) struct RecursionTree {
    pub rule: RichText,
    /// The top levels. Each node has the same number of children, so those of one parent stand together.
    pub levels: Vec<Level>,
    /// Level i, where one formula gives it. It has one cost if its nodes are alike.
    pub general: Option<Level>,
    /// The bottom level, if all the leaves are on it.
    pub leaves: Option<Level>,
    pub height: Option<RichText>,
    /// What each level's sum is multiplied by, on the way down.
    pub ratio: Option<(RichText, std::cmp::Ordering)>,
    /// The solution's growth, if one was found.
    pub total: Option<RichText>,
    /// The rule rounds or shifts its sizes, and the tree does not.
    pub is_rounded: bool,
    /// The letter c stands for the constant that Θ, O or Ω hides.
    pub has_constant: bool,
}

pub(crate) struct Level {
    pub costs: Vec<RichText>,
    /// Each node's call, as in `T(n−1)`, where the cost alone does not show its size.
    pub calls: Vec<RichText>,
    pub count: RichText,
    pub sum: RichText,
}

/// How the calls shrink n: by a factor, by a difference, or by a root.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shrinking {
    Part,
    Back,
    Root,
}

struct Shape {
    shrinking: Shrinking,
    /// The factor, the difference or the exponent of each call.
    calls: Vec<Rational>,
    cost: Expr,
}

fn rich(expr: &Expr) -> RichText {
    expr.to_rich(Linear::Figure)
}

impl RecursionTree {
    pub fn read(texts: &[String], lang: Lang) -> Result<RecursionTree> {
        let recurrence = Reading::of(texts, None)?.recurrence;
        let rule = recurrence.main();
        let found = Some(rule).filter(|_| recurrence.rules.len() == 1).and_then(Shape::of);
        let (shape, is_rounded) = found.ok_or_else(no_tree)?;
        let smallest = if shape.shrinking == Shrinking::Root { 2 } else { 1 };
        let base = match recurrence.last_initial() {
            Some(last) if shape.shrinking == Shrinking::Back => last,
            last => last.unwrap_or(smallest).max(smallest),
        };
        let (height, leaf) = (shape.height(base), rule.at(base));
        let leaves = height.as_ref().and_then(|height| shape.leaves(base, height));
        let order = solve(&recurrence, lang).order.map(|order| {
            let rounded = order.growth.rounded(3).apply(Operation::Order(order.bound));
            if order.has_named_root() {
                RichText::from("≈ ") + rich(&rounded)
            } else {
                rich(&order.written())
            }
        });
        Ok(RecursionTree {
            rule: rich(&rule.left().related(recurrence.sign, rule.right.clone())),
            levels: shape.levels(rule),
            general: shape.general_level(),
            leaves: leaves.map(|count| Level {
                costs: vec![rich(&leaf)],
                calls: Vec::new(),
                count: rich(&count),
                sum: rich(&(count * leaf.clone())),
            }),
            height: height.as_ref().map(rich),
            ratio: shape.ratio().map(|it| (rich(&Expr::from(&it)), it.to_f64().total_cmp(&1.0))),
            total: order,
            is_rounded,
            has_constant: rule.right.has(&|it| matches!(it, Expr::Apply(Operation::Order(_), _))),
        })
    }
}

fn no_tree() -> Error {
    Error::new(msg!(
        "this recurrence has no recursion tree to draw",
        "이 점화식은 재귀 트리로 그릴 수 없습니다"
    ))
    .with_hint(msg!(
        "a tree needs one rule that adds up a cost and at most 32 smaller calls, as in 'T(n)=3T(n/4)+n^2'; `recurtrace solve` takes more kinds",
        "'T(n)=3T(n/4)+n^2'처럼 비용과 32개 이하의 더 작은 호출을 더하는 식 하나가 필요합니다. 다른 종류는 `recurtrace solve`로 푸세요"
    ))
}

impl Shape {
    /// The shape, and whether the rule's sizes are only about those of the shape.
    fn of(rule: &Rule) -> Option<(Shape, bool)> {
        let form = LinearForm::of(&rule.right)?;
        let cost = form.cost.replace(&|part| match part {
            Expr::Apply(Operation::Order(_), inner) => Some(Expr::Symbol('c') * (**inner).clone()),
            _ => None,
        });
        let (mut kinds, mut calls, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
        for (term, coefficient) in &form.terms {
            let Expr::Term(_, argument) = term else { return None };
            let times = Fraction::constant_of(coefficient).filter(Rational::is_integer)?;
            let (kind, size) = match Argument::of(argument) {
                Argument::Part(part) => (Shrinking::Part, part),
                Argument::Back(back) => (Shrinking::Back, integer(back)),
                Argument::Root(power) => (Shrinking::Root, power),
                Argument::Fixed | Argument::Other => return None,
            };
            calls.extend(vec![size.clone(); times.to_usize().filter(|&it| it <= 32)?]);
            kinds.push(kind);
            arguments.push((argument, size));
        }
        let shrinking = *kinds.first().filter(|&first| kinds.iter().all(|kind| kind == first))?;
        let shape = Shape { shrinking, calls, cost };
        let is_rounded = arguments.iter().any(|(argument, size)| match shrinking {
            Shrinking::Root => argument.has(&Expr::is_rounding),
            _ => Polynomial::of(argument) != Polynomial::of(&shape.size(size)),
        });
        (shape.calls.len() <= 32).then_some((shape, is_rounded))
    }

    fn size(&self, amount: &Rational) -> Expr {
        match self.shrinking {
            Shrinking::Part => n().times(amount),
            Shrinking::Back => n() - Expr::from(amount),
            Shrinking::Root if *amount == ratio(1, 2) => n().apply(Operation::Root),
            Shrinking::Root => n().pow(amount),
        }
    }

    fn cost_at(&self, size: &Expr) -> Expr {
        let cost = self.cost.with('n', size);
        let is_linear = Polynomial::of(&cost).is_some_and(|it| it.degree() <= 1);
        if is_linear { tidy(&cost) } else { cost }
    }

    fn is_even(&self) -> bool {
        self.calls.iter().all(|call| *call == self.calls[0])
    }

    fn levels(&self, rule: &Rule) -> Vec<Level> {
        let is_back = self.shrinking == Shrinking::Back;
        let top = vec![integer(i64::from(!is_back))];
        let below = |above: &Vec<Rational>| {
            let children = above.iter().flat_map(|size| {
                self.calls.iter().map(move |call| if is_back { size + call } else { size * call })
            });
            (above.len() * self.calls.len() <= WIDEST_LEVEL).then(|| children.collect())
        };
        let level = |(depth, amounts): (usize, Vec<Rational>)| {
            let costs: Vec<_> = amounts.iter().map(|it| self.cost_at(&self.size(it))).collect();
            let size = self.is_even().then(|| self.size(&amounts[0]));
            let sum = self.scaled_sum(&Expr::from(depth as i64), size.as_ref());
            let untold = amounts.iter().filter(|_| !self.cost.has_symbol('n'));
            Level {
                calls: untold.map(|it| rich(&rule.at(self.size(it)))).collect(),
                count: rich(&Expr::from(costs.len() as i64)),
                sum: rich(&sum.unwrap_or_else(|| plain_sum(&costs))),
                costs: costs.iter().map(rich).collect(),
            }
        };
        std::iter::successors(Some(top), below).take(LEVELS).enumerate().map(level).collect()
    }

    fn general_level(&self) -> Option<Level> {
        let (i, first) = (Expr::Symbol('i'), &self.calls[0]);
        let size = self.is_even().then(|| match self.shrinking {
            Shrinking::Part if first.numer().is_one() => {
                n() / Expr::from(first.denom()).pow(i.clone())
            }
            Shrinking::Part => Expr::from(first).pow(i.clone()) * n(),
            Shrinking::Back => n() - Expr::from(first) * i.clone(),
            Shrinking::Root => n().pow(Expr::from(1) / Expr::from(&first.recip()).pow(i.clone())),
        });
        let count = Expr::from(self.calls.len() as i64).pow(i.clone());
        let cost = size.as_ref().map(|size| self.cost.with('n', size));
        let sum = self.scaled_sum(&i, size.as_ref());
        let sum = sum.or_else(|| Some(count.clone() * cost.clone()?))?;
        Some(Level {
            calls: Vec::new(),
            costs: cost.iter().map(rich).collect(),
            count: rich(&count),
            sum: rich(&sum),
        })
    }

    /// What one level's nᵖ adds up to, as a multiple of the level above.
    fn ratio_for(&self, power: &Rational) -> Option<Surd> {
        if self.shrinking != Shrinking::Part {
            return (*power == integer(0)).then(|| integer(self.calls.len() as i64).into());
        }
        let add = |sum: Surd, part: &Rational| Some(&sum + &Surd::from(part.clone()).pow(power)?);
        self.calls.iter().try_fold(Surd::default(), add)
    }

    fn ratio(&self) -> Option<Surd> {
        self.ratio_for(&power_of(&self.cost).filter(|_| !self.cost.is_zero())?)
    }

    /// A level's sum, with each power of n left as it is and scaled. Any other factor of the cost,
    /// such as log n, needs the one `size` that all the level's nodes have.
    fn scaled_sum(&self, depth: &Expr, size: Option<&Expr>) -> Option<Expr> {
        let scaled = |term: Expr| {
            let (is_negative, term) = match term {
                Expr::Negative(inner) => (true, *inner),
                _ => (false, term),
            };
            let (power, term) = with_powers_kept(&term, size)?;
            let ratio = self.ratio_for(&power)?;
            let exact = Fraction::constant_of(depth).and_then(|depth| ratio.pow(&depth));
            let term = match exact.and_then(|it| it.to_rational()).filter(Rational::is_integer) {
                Some(times) => plain_product(&times, term),
                None if depth.is_one() && ratio.to_rational().is_some() => {
                    Expr::from(&ratio).apply(Operation::Brackets) * term
                }
                None => Expr::from(&ratio).pow(depth.clone()) * term,
            };
            Some(if is_negative { -term } else { term })
        };
        let terms: Option<Vec<_>> =
            self.cost.clone().into_terms().into_iter().map(scaled).collect();
        Some(Expr::sum(terms?))
    }

    /// The length of the longest path, from n down to `base`.
    fn height(&self, base: i64) -> Option<Expr> {
        let log = |of: Expr, base: &Rational| {
            let base = Base::Of(base.numer().to_u32()?, base.denom().to_u32()?);
            Some(of.apply(Operation::Log(base)))
        };
        match self.shrinking {
            Shrinking::Part => log(n() / base, &self.calls.iter().max()?.recip()),
            Shrinking::Back => Some((n() - base) / Expr::from(self.calls.iter().min()?)),
            Shrinking::Root => log(log(n(), &integer(base))?, &self.calls.iter().max()?.recip()),
        }
    }

    fn leaves(&self, base: i64, height: &Expr) -> Option<Expr> {
        let count = integer(self.calls.len() as i64);
        self.is_even().then_some(())?;
        if self.shrinking != Shrinking::Part || count.is_one() {
            return Some(Expr::from(&count).pow(height.clone()));
        }
        let divisor = self.calls[0].recip();
        let log = Base::Of(divisor.numer().to_u32()?, divisor.denom().to_u32()?);
        let exponent = match exact_log(&count.clone().into(), &divisor) {
            Some(exact) => Expr::from(&exact),
            None => Expr::from(&count).apply(Operation::Log(log)),
        };
        Some((n() / base).pow(exponent))
    }
}
