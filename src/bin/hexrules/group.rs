//! A child process that is never left running. On Unix, nor are the processes that it starts.
//!
//! There the child leads a process group, which is killed as a whole. A group's number can go to another
//! process once its leader has been reaped, so the child is reaped only after the group has been killed.

use std::{
    io,
    process::{Child, Command, ExitStatus},
};
#[cfg(unix)]
use std::{
    os::unix::process::{CommandExt, ExitStatusExt},
    sync::Mutex,
};

#[cfg(unix)]
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// The leaders that have not been reaped yet.
#[cfg(unix)]
static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// A child that is killed when this is dropped.
pub struct Group {
    pub leader: Child,
}

#[cfg(unix)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut leaders = LEADERS.lock().expect("no holder panics");
        let leader = command.process_group(0).spawn()?;
        leaders.push(Pid::from_child(&leader));
        Ok(Self { leader })
    }

    /// How the child has ended, if it has. This does not reap it.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(Pid::from_child(&self.leader)), options).ok()??;
        // A raw status has the exit code in its second byte, and the signal in its first.
        let raw = status.exit_status().map(|code| code << 8).or(status.terminating_signal())?;
        Some(ExitStatus::from_raw(raw))
    }
}

#[cfg(not(unix))]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { leader: command.spawn()? })
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok()?
    }
}

impl Drop for Group {
    /// Errors here only mean that it has gone already.
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            let leader = Pid::from_child(&self.leader);
            let _ = kill_process_group(leader, Signal::KILL);
            LEADERS.lock().expect("no holder panics").retain(|&other| other != leader);
        }
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

/// Kills every group, for a command that is about to die.
#[cfg(unix)]
pub fn kill_all() {
    let leaders = LEADERS.lock().expect("no holder panics");
    for &leader in leaders.iter() {
        let _ = kill_process_group(leader, Signal::KILL);
    }
    // The lock is never given back, so no other child can be started.
    std::mem::forget(leaders);
}
