//! An engine at work: the session that answers its prompts, and the run that records them.

use super::arguments::{Tuning, given, warn_unused};
use super::job::{Job, Replayed};
use super::models::{Models, PolicyKind};
use super::output;
use crate::model::batch::Batch;
use crate::model::run::{Manifest, Run};
use crate::model::{Backend, Cache, Live, Session};
use crate::pipeline::engine::Engine;
use crate::policy::{Distilled, LanguageModel, Policy, Random, Symbolic};
use crate::rule::{Tokens, sha256};
use crate::source::files;
use crate::{Error, Sources};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a batch calls a model that nobody has named.
const UNNAMED: &str = "unnamed";

pub struct Work {
    pub engine: Engine,
    pub session: Option<Arc<Session>>,
    /// The run that is written.
    pub run: Option<Arc<Run>>,
    pub batch: Option<Arc<Batch>>,
    weights: Option<PathBuf>,
}

/// What the runs of one experiment share, and what tells one from the others.
pub struct Share {
    pub batch: Option<Arc<Batch>>,
    /// For a pilot, the directory of the full run.
    pub full_run: Option<PathBuf>,
    pub repeat: usize,
    /// What the runs before it have spent of the cap.
    pub spent: Tokens,
}

fn instructions(path: &Path) -> Result<String, Error> {
    let text = files::read_text(path)?.replace("\r\n", "\n");
    if text.trim().is_empty() {
        return Err(Error::input(
            path.display(),
            "it is empty",
            "write the reader's instructions in it; prompts/ has ours",
        ));
    }
    Ok(text)
}

fn start_run(directory: &Path, manifest: Manifest, resume: bool) -> Result<Arc<Run>, Error> {
    let run = Run::start(directory, manifest, resume)?;
    output::remark("run", &directory.display().to_string());
    Ok(run.into())
}

impl Models {
    fn calls(&self, job: &Job) -> bool {
        job.needs_model || self.reader.has_model() || self.policy == PolicyKind::Lm
    }

    fn warn_of_idle_flags(&self, job: &Job) {
        if !self.reader.has_model() {
            warn_unused(&given([("--prompt", self.prompt.is_some())]), "without --reader model");
        }
        if !self.calls(job) {
            warn_unused(&self.call_flags(), "where no model is called; pass --reader model or --policy lm");
            if self.recording.run.is_none() {
                warn_unused(&self.run_flags(), "without --run");
            }
        } else if self.calling.is_batched() {
            warn_unused(&self.calling.live_flags(), "on a batch");
        }
    }

    fn replay(&self, job: &Job, replayed: Replayed) -> Result<Session, Error> {
        let Replayed { run, into, without_text } = replayed;
        run.check_inputs(&job.inputs)?;
        if without_text && run.calls().iter().any(|call| !call.can_be_rebuilt()) {
            let problem =
                "its prompts are of a template that records no spans, so they cannot be built again";
            return Err(Error::input(run.directory.display(), problem, "leave out --no-text"));
        }
        let mut session = Session::new(Backend::Replay, self.sampling());
        if let Some(directory) = into {
            let manifest = Manifest {
                prompt: run.manifest.prompt.clone(),
                without_text: without_text || run.manifest.without_text,
                retuned: run.may_lack_rankings(),
                ..Manifest::new(job.stored(&directory)?, job.inputs.clone())
            };
            session.written = Some(start_run(&directory, manifest, false)?);
        }
        // An extraction replays only the passages that were answered, so it would never meet these.
        session
            .usage()
            .failed
            .extend(run.unanswered().into_iter().map(|(call, cause)| (call.into(), cause.into())));
        (session.instructions, session.recorded) = (run.manifest.prompt.clone(), Some(run.into()));
        Ok(session)
    }

    fn backend(&self, run: &Arc<Run>, batch: Option<&Arc<Batch>>, spent: Tokens) -> Result<Backend, Error> {
        let cap = self.calling.max_tokens.map(|cap| Tokens(cap.saturating_sub(spent.0)));
        Ok(match (batch, self.endpoint()) {
            (Some(batch), _) if self.calling.batch_out.is_some() => Backend::BatchOut(batch.clone()),
            (Some(batch), _) => Backend::BatchIn(batch.clone()),
            (None, Ok(endpoint)) => {
                Backend::Live(Live::new(&endpoint, self.sampling(), run.clone(), cap)?.into())
            }
            (None, Err(why)) => Backend::Missing(why),
        })
    }

    fn session(
        &self,
        job: &Job,
        batch: Option<&Arc<Batch>>,
        share: Option<&Share>,
    ) -> Result<Session, Error> {
        let prompt = self.prompt.as_deref().map(instructions).transpose()?;
        let directory = self.recording.run.clone().unwrap_or_else(|| job.usual_directory(prompt.as_ref()));
        let (resumes, mut sampling) = (self.recording.resume || batch.is_some(), self.sampling());
        if batch.is_some() && self.name().is_none() {
            output::remark(
                "warning",
                &format!("LASER_MODEL is not set, so the batch is for the model \"{UNNAMED}\""),
            );
            sampling.model = UNNAMED.into();
        }
        let mut session = if self.calling.dry_run {
            let mut session = Session::new(Backend::Dry, sampling.clone());
            if resumes && directory.exists() {
                session.recorded = Some(Run::open(&directory)?.into());
            }
            session
        } else {
            // A run that is resumed may hold every answer already, and then needs no endpoint.
            if !resumes {
                self.endpoint().map_err(Error::Usage)?;
            }
            let manifest = Manifest {
                prompt: prompt.clone(),
                without_text: self.recording.no_text,
                ..Manifest::new(job.stored(&directory)?, job.inputs.clone())
            };
            let run = start_run(&directory, manifest, resumes)?;
            let backend = self.backend(&run, batch, share.map_or(Tokens(0), |share| share.spent))?;
            let mut session = Session::new(backend, sampling.clone());
            (session.recorded, session.written) = (Some(run.clone()), Some(run));
            session
        };
        session.repeat = share.map_or(0, |share| share.repeat);
        session.cache = self.calling.cache.as_ref().map(|root| {
            let root = root.clone().unwrap_or_else(|| Sources::from_env().cache.join("completions"));
            Cache::new(&root, &self.server.url().unwrap_or_default(), &sampling, session.repeat)
        });
        if let Some(directory) = share.and_then(|share| share.full_run.as_ref()).filter(|path| path.exists())
        {
            let (run, settings) = (Run::open(directory)?, job.stored(directory)?);
            session.lender =
                (run.manifest.job["eval"]["models"] == settings["eval"]["models"]).then_some(run);
        }
        session.instructions = prompt;
        Ok(session)
    }

    pub fn start(&self, tuning: &Tuning, job: Job) -> Result<Work, Error> {
        self.start_sharing(tuning, job, None)
    }

    pub fn start_sharing(&self, tuning: &Tuning, mut job: Job, share: Option<&Share>) -> Result<Work, Error> {
        if let Some(path) = &self.weights {
            job.inputs.insert("weights".into(), sha256(&files::read(path)?));
        }
        let (calls, replayed) = (self.calls(&job), job.replayed.take());
        if replayed.is_none() && share.is_none() {
            self.warn_of_idle_flags(&job);
            tuning.warn_of_idle_flags();
        }
        let batch = match share {
            Some(share) => share.batch.clone(),
            None if calls => self.calling.batch()?,
            None => None,
        };
        let session = match replayed {
            Some(replayed) => Some(self.replay(&job, replayed)?),
            None if calls || self.calling.dry_run => Some(self.session(&job, batch.as_ref(), share)?),
            None => None,
        };
        let run = match (&session, &self.recording.run) {
            (Some(session), _) => session.written.clone(),
            (None, Some(directory)) => Some(start_run(
                directory,
                Manifest::new(job.stored(directory)?, job.inputs),
                self.recording.resume,
            )?),
            (None, None) => None,
        };
        let (session, base) = (session.map(Arc::new), Engine::default());
        let engine = Engine {
            settings: tuning.settings(base.settings),
            limits: tuning.limits(base.limits),
            model: session.clone().filter(|_| self.reader.has_model()),
            route: self.route,
            readers: if self.reader.has_parsers() { base.readers.clone() } else { Vec::new() },
            workers: if calls { self.calling.workers() } else { 1 },
            ..base
        };
        let mut work = Work { engine, session, run, batch, weights: self.weights.clone() };
        work.engine.policy = work.policy(self.policy)?;
        Ok(work)
    }

    /// Warns of weights that none of some policies would read.
    pub fn warn_of_idle_weights(&self, others: &[PolicyKind]) {
        if self.policy != PolicyKind::Distilled && !others.contains(&PolicyKind::Distilled) {
            warn_unused(&given([("--weights", self.weights.is_some())]), "on any policy but distilled");
        }
    }
}

impl Work {
    pub fn policy(&self, kind: PolicyKind) -> Result<Arc<dyn Policy + Send>, Error> {
        Ok(match (kind, &self.session, &self.weights) {
            (PolicyKind::Lm, Some(session), _) => Arc::new(LanguageModel(session.clone())),
            (PolicyKind::Lm, None, _) => {
                return Err(Error::Usage("the lm policy needs a model; see .env.example".into()));
            }
            (PolicyKind::Distilled, _, Some(path)) => {
                Arc::new(Distilled::parse(&path.display().to_string(), &files::read_text(path)?)?)
            }
            (PolicyKind::Distilled, _, None) => Arc::new(Distilled::shipped()?),
            (PolicyKind::Symbolic, ..) => Arc::new(Symbolic),
            (PolicyKind::Random, ..) => Arc::new(Random),
        })
    }
}
