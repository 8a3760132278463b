use crate::intake::server;
use crate::{report, workspace::Workspace};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// The port [default: the first of Companion's that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Arguments {
    pub fn run(&self, workspace: &Workspace) -> Result<()> {
        let (port, requests) = server::start(self.port)?;
        report::intake::listening(port);
        for request in requests {
            // The workspace is read afresh, since it grows and its user edits it.
            match request.map(|request| request.take_in(&Workspace::around(workspace.root())?)) {
                Ok(Ok(arrival)) => report::intake::arrival(&arrival),
                Ok(Err(error)) => report::error(&error),
                Err(refusal) => report::warning(&format!("refused a request: {:.200}", refusal.1)),
            }
        }
        Ok(())
    }
}
