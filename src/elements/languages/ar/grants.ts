/** Arabic for "Don't ask again". The translation is model-made. */
export const grants = {
  grantOffer: 'عدم السؤال مجددًا في هذه المحادثة',
  grantScope: 'ستُنفَّذ الاستدعاءات التالية لهذه الأداة فورًا وبأي قيم. يمكنك سحب هذا الإذن.',
  grantUsed: 'دون سؤال، بناءً على إذنك',
  grantsHeading: 'ما يُنفَّذ دون سؤال',
  grantHolds: 'يُنفَّذ {title} دون سؤال.',
  grantRevoke: 'سحب الإذن',
  grantRevoked: 'ستُسأل مجددًا قبل تنفيذ {title}.',
  grantNotRevoked: 'تعذّر سحب الإذن، لذا قد يستمر التنفيذ دون سؤال. حاول مرة أخرى.',
  grantsUnknown: 'تعذّر التحقق مما يُنفَّذ دون سؤال.',
};
