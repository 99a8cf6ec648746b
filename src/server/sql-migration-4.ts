// Version 4 of the schema: state, the approvers' inbox, the webhook's notices, the order of the audit record, and message ids.
import { CALL_RUNS, conversationKey, IS_USER_MESSAGE, ownerKey, rowKeysOf, STORED_MESSAGE_KEY } from './sql-words.js';

const STATES = `
  CREATE TABLE tool_confirmation_states (
    user_id text NOT NULL,
    conversation_id text NOT NULL,
    key text NOT NULL,
    version integer NOT NULL,
    value text NOT NULL,
    updated_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (user_id, conversation_id, key)
  );
  CREATE TRIGGER admit BEFORE INSERT ON tool_confirmation_states
    FOR EACH ROW EXECUTE FUNCTION tool_confirmation_admit();`;

// As in versions 2 and 3, and the state goes too.
const ERASE_AND_DELETE = `
  CREATE OR REPLACE FUNCTION tool_confirmation_erase(whose text, which text, cutoff timestamptz, clock bigint)
  RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT AS $erase$
  DECLARE users text[]; ids text[]; runs boolean;
  BEGIN
    SELECT array_agg(user_id), array_agg(conversation_id) INTO users, ids FROM (
      SELECT user_id, conversation_id FROM (
        SELECT user_id, conversation_id, created_at AS written_at FROM tool_confirmation_messages
        UNION ALL SELECT user_id, conversation_id, updated_at FROM tool_confirmation_calls
        UNION ALL SELECT user_id, conversation_id, updated_at FROM tool_confirmation_states
        UNION ALL SELECT whose, which, '-infinity' WHERE which IS NOT NULL
      ) AS writes
      WHERE (whose IS NULL OR user_id = whose) AND (which IS NULL OR conversation_id = which)
      GROUP BY 1, 2 HAVING cutoff IS NULL OR max(written_at) < cutoff ORDER BY 1, 2
    ) AS chosen;
    INSERT INTO tool_confirmation_conversations
      SELECT ${rowKeysOf('chosen')}, true FROM unnest(users, ids) AS chosen (user_id, conversation_id)
      ON CONFLICT (conversation_key, owner_key) DO UPDATE SET erased = true;
    WITH gone AS (
      DELETE FROM tool_confirmation_calls WHERE (user_id, conversation_id) IN (SELECT * FROM unnest(users, ids))
      RETURNING status, deadline
    ) SELECT bool_or(status IN ('queued', 'running') AND deadline > clock) INTO runs FROM gone;
    IF runs THEN RAISE 'A call is running.' USING ERRCODE = '${CALL_RUNS}'; END IF;
    DELETE FROM tool_confirmation_messages WHERE (user_id, conversation_id) IN (SELECT * FROM unnest(users, ids));
    DELETE FROM tool_confirmation_states WHERE (user_id, conversation_id) IN (SELECT * FROM unnest(users, ids));
  END $erase$;
  CREATE OR REPLACE FUNCTION tool_confirmation_delete(whose text, which text) RETURNS boolean
  LANGUAGE plpgsql SET search_path FROM CURRENT AS $delete$ BEGIN
    UPDATE tool_confirmation_conversations SET erased = true WHERE user_id = whose
      AND (conversation_key, owner_key) = (${conversationKey('which')}, ${ownerKey('whose', 'which')});
    IF NOT FOUND THEN RETURN false; END IF;
    DELETE FROM tool_confirmation_messages WHERE user_id = whose AND conversation_id = which;
    DELETE FROM tool_confirmation_states WHERE user_id = whose AND conversation_id = which;
    RETURN true;
  END $delete$;`;

const CALL_ORDER = `
  CREATE UNIQUE INDEX tool_confirmation_calls_position ON tool_confirmation_calls (position);
  CREATE INDEX tool_confirmation_calls_oldest ON tool_confirmation_calls (created_at, position);`;

// A message that is sent again is known without reading the conversation, even where an earlier release stored it.
const MESSAGE_IDS = `
  CREATE INDEX tool_confirmation_messages_id ON tool_confirmation_messages ((${STORED_MESSAGE_KEY}))
    WHERE ${IS_USER_MESSAGE};`;

const CALL = 'call bigint NOT NULL REFERENCES tool_confirmation_calls (position) ON DELETE CASCADE';

// A row for each role that a call awaits or awaited. `rank` is the time at which it began to wait, and then the negated
// time at which it stopped, so that both lists are read forwards. `tie` is a hash of the call's keys.
// Without statistics, which PGlite never gathers, the planner would read and sort all of a role's rows for one page.
const INBOX = `
  CREATE TABLE tool_confirmation_inbox (
    ${CALL},
    role text NOT NULL,
    awaits boolean NOT NULL,
    rank bigint NOT NULL,
    tie bigint NOT NULL,
    PRIMARY KEY (call, role)
  );
  CREATE INDEX tool_confirmation_inbox_order ON tool_confirmation_inbox (role, awaits, rank, tie);
  CREATE OR REPLACE FUNCTION tool_confirmation_inbox_page(text, boolean, bigint, bigint, integer)
  RETURNS SETOF tool_confirmation_inbox LANGUAGE sql STABLE ROWS 20 SET search_path FROM CURRENT SET enable_sort = off
  AS $page$
    SELECT * FROM tool_confirmation_inbox WHERE role = $1 AND awaits = $2 AND (rank, tie) > ($3, $4)
    ORDER BY rank, tie LIMIT $5
  $page$;`;

// `step` is the notice's place in its call's trail. `due` is null once it has been delivered or given up.
const NOTICES = `
  CREATE TABLE tool_confirmation_notices (
    ${CALL},
    step integer NOT NULL,
    id uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
    notice text NOT NULL,
    attempts integer NOT NULL DEFAULT 0,
    due bigint,
    PRIMARY KEY (call, step)
  );
  CREATE INDEX tool_confirmation_notices_due ON tool_confirmation_notices (due) WHERE due IS NOT NULL;`;

// The new tables belong to the owner of the calls, and open to the roles whose policy gives them every call.
const ACCESS = `
  DECLARE each_table text; each_role name; writes boolean;
  BEGIN
    FOREACH each_table IN ARRAY
      '{tool_confirmation_states, tool_confirmation_inbox, tool_confirmation_notices}'::text[]
    LOOP
      EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY, OWNER TO %s', each_table,
        (SELECT relowner::regrole FROM pg_class WHERE oid = 'tool_confirmation_calls'::regclass));
      FOR each_role, writes IN
        SELECT who, bool_or(cmd = 'ALL') AND has_table_privilege(who, 'tool_confirmation_calls', 'INSERT')
        FROM pg_policies, unnest(roles) AS who
        WHERE schemaname = current_schema AND tablename = 'tool_confirmation_calls' AND permissive = 'PERMISSIVE'
          AND cmd IN ('ALL', 'SELECT') AND qual = 'true'
          AND has_table_privilege(who, 'tool_confirmation_calls', 'SELECT')
        GROUP BY who
      LOOP
        EXECUTE format('GRANT %s ON %I TO %I',
          CASE WHEN writes THEN 'SELECT, INSERT, UPDATE, DELETE' ELSE 'SELECT' END, each_table, each_role);
        EXECUTE format('CREATE POLICY %I ON %I FOR %s TO %I USING (true)',
          each_role, each_table, CASE WHEN writes THEN 'ALL' ELSE 'SELECT' END, each_role);
      END LOOP;
    END LOOP;
  END;`;

export const VERSION_4 = STATES + ERASE_AND_DELETE + CALL_ORDER + MESSAGE_IDS + INBOX + NOTICES + ACCESS;
