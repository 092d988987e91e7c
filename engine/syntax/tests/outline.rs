//! Writes a tree on one line, with brackets around every part.

use crate::syntax::ast::*;

pub fn value(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Int(number) => number.to_string(),
        ExprKind::Bool(truth) => format!("#{truth}"),
        ExprKind::None => "#none".into(),
        ExprKind::Text(parts) => {
            let part = |part: &TextPart| match part {
                TextPart::Plain(text) => text.clone(),
                TextPart::Value(inner) => format!("<{}>", value(inner)),
            };
            format!("'{}'", parts.iter().map(part).collect::<String>())
        }
        ExprKind::List(items) => format!("[{}]", each(items, value)),
        ExprKind::Name(name) => name.text.clone(),
        ExprKind::Field(thing, name) => format!("{}.{}", value(thing), name.text),
        ExprKind::Index(list, index) => format!("{}[{}]", value(list), value(index)),
        ExprKind::Call(inner) => call(inner),
        ExprKind::Not(inner) => format!("(not {})", value(inner)),
        ExprKind::Negate(inner) => format!("(- {})", value(inner)),
        ExprKind::Binary(operator, left, right) => format!("({} {operator:?} {})", value(left), value(right)),
        ExprKind::Is(thing, kind) => format!("({} is {})", value(thing), kind.text),
        ExprKind::As(thing, kind) => format!("({} as {})", value(thing), kind.text),
        ExprKind::If(test, yes, no) => format!("(if {} {} {})", value(test), value(yes), value(no)),
        ExprKind::Let(name, bound, body) => format!("(let {} {} {})", name.text, value(bound), value(body)),
        ExprKind::Comprehension(inner) => comprehension(inner),
        ExprKind::Every(kind) => format!("(every {})", kind.text),
        ExprKind::Entries(kind) => format!("(entries {})", kind.text),
        ExprKind::Can(inner) => format!("(can {})", call(inner)),
        ExprKind::During(step) => format!("(during {})", step.text),
        ExprKind::Random(list) => format!("(random {})", value(list)),
        ExprKind::Create(kind, fields) => {
            format!("(create {} {})", kind.text, each(fields, |(key, it)| format!("{}={}", key.text, value(it))))
        }
        ExprKind::Ask(inner) => ask(inner),
    }
}

pub fn block(effects: &Block) -> String {
    format!("{{{}}}", each(effects, effect))
}

pub fn comprehension(it: &Comprehension) -> String {
    let clause = |it: &Clause| format!("{}: {}{}", it.name.text, value(&it.list), part("where", &it.condition));
    format!("<{}{}{}>", each(&it.clauses, clause), part("by", &it.by), part("give", &it.item))
}

pub fn type_name(it: &TypeExpr) -> String {
    match it {
        TypeExpr::Named(names, optional) => each(names, |name| name.text.clone()) + if *optional { "?" } else { "" },
        TypeExpr::List(item) => format!("[{}]", type_name(item)),
    }
}

fn effect(it: &Stmt) -> String {
    let guard = |it: &Guard| {
        it.name.as_ref().map_or(String::new(), |name| format!("{}=", name.text)) + value(&it.value).as_str()
    };
    match &it.kind {
        StmtKind::Let(name, None, bound) => format!("let {} {}", name.text, value(bound)),
        StmtKind::Let(name, Some(it), bound) => format!("let {}:{} {}", name.text, type_name(it), value(bound)),
        StmtKind::Assign(place, None, new) => format!("set {} {}", value(place), value(new)),
        StmtKind::Assign(place, Some(operator), new) => format!("{operator:?} {} {}", value(place), value(new)),
        StmtKind::Do(inner) => value(inner),
        StmtKind::If(test, yes, no) => format!("if {} {} {}", guard(test), block(yes), block(no)),
        StmtKind::For(items, body) => format!("for {} {}", comprehension(items), block(body)),
        StmtKind::While(test, body) => format!("while {} {}", guard(test), block(body)),
        StmtKind::Repeat(times, body) => format!("repeat {} {}", value(times), block(body)),
        StmtKind::Return(result) => format!("return{}", part("with", result)),
        StmtKind::Say(inner) => format!("say {}", value(inner)),
        StmtKind::Fail(inner) => format!("fail {}", value(inner)),
        StmtKind::Expect(inner) => format!("expect {}", value(inner)),
        StmtKind::EndGame(inner) => format!("won {}", value(inner)),
        StmtKind::Stop(step) => format!("stop {}", step.text),
        StmtKind::PromiseOption(inner) => format!("promise option {}", value(inner)),
        StmtKind::Promise(inner) => format!("promise {}", value(inner)),
        StmtKind::Move { cards, zone, top } => format!("move {} {} top={top}", value(cards), value(zone)),
        StmtKind::Shuffle(inner) => format!("shuffle {}", value(inner)),
        StmtKind::Reveal(cards, viewers) => format!("reveal {} {}", value(cards), value(viewers)),
        StmtKind::Conceal(inner) => format!("conceal {}", value(inner)),
        StmtKind::Delete(inner) => format!("delete {}", value(inner)),
        StmtKind::Grant { name, args, holder, until } => {
            let until = until.as_ref().map_or("ever", |step| &step.text);
            format!("grant {}({}) {} {until}", name.text, each(args, arg), value(holder))
        }
        lone => format!("{lone:?}"),
    }
}

fn ask(it: &Ask) -> String {
    let branch = |it: &Branch| {
        let (condition, prefer) = (part("if", &it.condition), part("prefer", &it.prefer));
        format!("{} {}{condition}{prefer} {}", it.key.text, value(&it.label), block(&it.body))
    };
    let form = match &it.form {
        AskForm::YesNo { prefer } => part("prefer", prefer),
        AskForm::From { list, label, prefer } => {
            format!(" from {}{}{}", value(list), part("label", label), part("prefer", prefer))
        }
        AskForm::Branches(branches) => format!(" branches {}", each(branches, branch)),
        AskForm::Menu(menu) => format!(" menu {}", menu.text),
    };
    let verb = if it.may { "may" } else { "ask" };
    format!("({verb} {}{}{form}{})", value(&it.player), part("about", &it.prompt), part("else", &it.decline))
}

fn call(it: &Call) -> String {
    let receiver = it.receiver.as_ref().map_or(String::new(), |thing| value(thing) + "->");
    format!("{receiver}{}({})", it.name.text, each(&it.args, arg))
}

fn arg(it: &Arg) -> String {
    it.name.as_ref().map_or(String::new(), |name| format!("{}=", name.text)) + value(&it.value).as_str()
}

fn part(word: &str, it: &Option<Expr>) -> String {
    it.as_ref().map_or(String::new(), |it| format!(" {word} {}", value(it)))
}

fn each<T>(items: &[T], write: impl Fn(&T) -> String) -> String {
    items.iter().map(write).collect::<Vec<_>>().join(", ")
}
