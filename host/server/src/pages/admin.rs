use askama::Template;
use axum::extract::{Query, State};
use fuelpit_cell::Confinement;

use super::{Rendered, parts, render};
use crate::api::{Page, Paging, Search};
use crate::app::App;
use crate::auth::Admin;
use crate::metrics::Vitals;
use crate::store::{
    self, Account, Announcement, AuditEntry, Invitation, Policy, Quarantine, Role, SignUp, Suspension, User, Window,
};

#[derive(Template)]
#[template(path = "admin/arena.html")]
struct ArenaPage {
    user: Option<User>,
    policy: Policy,
    invitations: Vec<Invitation>,
    announcements: Vec<Announcement>,
}

impl Invitation {
    fn days_left(&self) -> u64 {
        (self.expires_at - store::now()).unsigned_abs().div_ceil(86_400)
    }
}

pub(crate) async fn arena(State(app): State<App>, Admin(user): Admin) -> Rendered {
    render(&ArenaPage {
        user: Some(user),
        policy: app.store.policy().await?,
        invitations: app.store.invitations(Window::newest(200)).await?,
        announcements: app.store.announcements(Window::newest(200)).await?,
    })
}

#[derive(Template)]
#[template(path = "admin/users.html")]
struct UsersPage {
    user: Option<User>,
    search: String,
    page: Page<Account>,
}

pub(crate) async fn users(
    State(app): State<App>,
    Admin(user): Admin,
    Query(search): Query<Search>,
    Query(paging): Query<Paging>,
) -> Rendered {
    render(&UsersPage {
        user: Some(user),
        page: search.page(&app, paging).await?,
        search: search.name.unwrap_or_default(),
    })
}

#[derive(Template)]
#[template(path = "admin/health.html")]
struct HealthPage {
    user: Option<User>,
    confinement: Confinement,
    vitals: Vitals,
    quarantines: Vec<Quarantine>,
    suspensions: Vec<Suspension>,
}

pub(crate) async fn health(State(app): State<App>, Admin(user): Admin) -> Rendered {
    render(&HealthPage {
        user: Some(user),
        confinement: app.confinement,
        vitals: Vitals::read(&app.store).await?,
        quarantines: app.store.quarantines(Window::newest(200)).await?,
        suspensions: app.store.suspensions(Window::newest(200)).await?,
    })
}

#[derive(Template)]
#[template(path = "admin/audit.html")]
struct AuditPage {
    user: Option<User>,
    page: Page<AuditEntry>,
}

pub(crate) async fn audit(State(app): State<App>, Admin(user): Admin, Query(paging): Query<Paging>) -> Rendered {
    let page = paging.page(app.store.audit_log(paging.window()?).await?, |entry| entry.id);
    render(&AuditPage { user: Some(user), page })
}
