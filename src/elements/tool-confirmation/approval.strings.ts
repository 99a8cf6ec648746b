export const strings = {
  awaitingRoles: 'This has not run yet. It waits for approval by: {roles}',
  awaitingAnyone: 'This has not run yet. It waits for someone else’s approval.',
  awaitingUntil: 'Expires {time}',
  approvedBy: 'Approved by {name}',
  declinedBy: 'Declined by {name}',
  declinedByBecause: 'Declined by {name}: {reason}',
  approvalExpired: 'Nobody approved this in time, so it did not run.',
  approvalWithdrawn: 'It was withdrawn before anyone approved it, and did not run.',
  approvalUpdate: 'Update: {title}',
  withdraw: 'Withdraw',
  withdrawing: 'Withdrawing…',
  withdrawFailed: 'It may not have been withdrawn. Try again.',
};
